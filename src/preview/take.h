#pragma once

#include <mutex>

#include "preview/screen.h"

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

}  // namespace letterstrings::preview
