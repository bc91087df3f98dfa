#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "io/files.h"

namespace letterstrings {

/// A file that appears whole or not at all: it is written beside its name, and `commit` renames it.
/// Standard output ("-"), pipes and devices are written directly.
class OutputFile {
 public:
  /// Makes missing folders. Fails now if the place cannot be written.
  explicit OutputFile(const std::filesystem::path& path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view bytes);
  /// Only if `seekable`.
  void seek(std::int64_t offset);
  /// Whether the file is on disk before it has its name. That is slow for thousands of frames.
  enum class Sync { kNow, kLater };
  void commit(Sync sync = Sync::kNow);

  [[nodiscard]] bool seekable() const { return !temporary_.empty(); }
  [[nodiscard]] const std::filesystem::path& temporary() const { return temporary_; }
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::int64_t size() const { return size_; }

 private:
  void open_temporary();
  [[noreturn]] void give_up(int code) const;

  std::string name_;
  std::filesystem::path target_;
  std::filesystem::path temporary_;
  Descriptor file_;
  std::int64_t offset_ = 0;
  std::int64_t size_ = 0;
};

void write_file(const std::filesystem::path& path, std::string_view bytes);

/// Puts the name on disk, where the file system can.
void sync_folder_of(const std::filesystem::path& file);

/// What the temporaries for a file start with, so that those of a killed run can be found.
std::string temporary_prefix(const std::filesystem::path& path);
/// The `temporary_prefix` of `path`, if it names a temporary.
std::optional<std::string> prefix_of_temporary(const std::filesystem::path& path);
/// Removes a temporary unless a live process is writing it.
void remove_if_abandoned(const std::filesystem::path& temporary);

/// For a process about to exit on a signal: removes every temporary, and blocks for good any thread
/// that would make or commit one.
void abandon_output_files();

}  // namespace letterstrings
