#pragma once

#include <mutex>
#include <vector>

#include "preview/showing.h"

namespace letterstrings::preview {

/// The user's pointer during one tick, on the stage.
struct Touch {
  std::optional<Vec2> position;
  bool down = false;
};

/// A drag that is being recorded. Each touch becomes a row of a recording, which the world plays as
/// it would the file. Threads may share one.
class Take {
 public:
  static constexpr int kMostSeconds = 600;

  /// The plan has no drag, loop or story. The recording will state its scene's `version`.
  Take(std::shared_ptr<const Plan> plan, int version);

  /// A tick for each touch, of which the first is tick `from`. Returns the latest frame.
  Shot advance(int from, std::span<const Touch> touches);

  [[nodiscard]] const Plan& plan() const { return *plan_; }
  [[nodiscard]] std::string recording(char separator) const;
  /// The latest tick, as `trace` prints it.
  [[nodiscard]] std::string trace() const;

 private:
  std::shared_ptr<const Plan> plan_;
  int version_;
  mutable std::mutex mutex_;
  std::shared_ptr<std::vector<Sample>> samples_;
  Timeline timeline_;
  World world_;
  Screen screen_;
};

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
