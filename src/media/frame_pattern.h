#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace letterstrings {

/// How the files of a PNG sequence are named.
class FramePattern {
 public:
  /// From a file name with `%d` or `%05d` in it, or a folder with a slash at its end.
  static std::optional<FramePattern> parse(const std::filesystem::path& path);

  [[nodiscard]] std::filesystem::path file(int number) const;
  /// The frame that a file of this name would be.
  [[nodiscard]] std::optional<int> number_of(const std::string& file_name) const;
  /// The numbers of the frames that are in the folder now, in order.
  [[nodiscard]] std::vector<int> existing() const;
  /// The path with `mark` in place of the number.
  [[nodiscard]] std::string around(char mark) const {
    return (folder_ / (prefix_ + mark + suffix_)).string();
  }

 private:
  std::filesystem::path folder_;
  std::string prefix_;
  int digits_ = 5;
  std::string suffix_ = ".png";
};

}  // namespace letterstrings
