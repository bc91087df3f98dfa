#pragma once

#include <vector>

#include "preview/take.h"

namespace letterstrings::preview {

/// What to do if the recording's file exists.
enum class Clash { kAsk, kReplace, kKeepBoth };

/// The latest takes of all tabs, and the file that they are saved to. Threads may share one.
class TakeShelf {
 public:
  explicit TakeShelf(std::filesystem::path file) : file_(std::move(file)) {}

  /// Returns its number. The take that has been idle longest may make way.
  int add(std::shared_ptr<Take> take);
  /// Refuses one that is gone.
  std::shared_ptr<Take> find(int number);
  /// The file that was written; none if the user must be asked first.
  std::optional<std::filesystem::path> save(const Take& take, Clash clash);

  [[nodiscard]] const std::filesystem::path& file() const { return file_; }

 private:
  std::filesystem::path file_;
  std::mutex mutex_;
  std::vector<std::pair<int, std::shared_ptr<Take>>> takes_;  ///< The latest to be used is last.
  int count_ = 0;
};

}  // namespace letterstrings::preview
