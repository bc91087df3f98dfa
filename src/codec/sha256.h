#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

struct AVSHA;

namespace letterstrings {

class Sha256 {
 public:
  Sha256();

  Sha256& add(std::string_view bytes);
  /// Returns the file's size, or -1 if it cannot be read.
  std::int64_t add_file(const std::filesystem::path& file);
  /// In lower-case hex. Nothing can be added after this.
  std::string finish();

 private:
  std::unique_ptr<AVSHA, void (*)(void*)> state_;
};

}  // namespace letterstrings
