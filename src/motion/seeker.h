#pragma once

#include <vector>

#include "motion/playback.h"

namespace letterstrings {

/// Gives a clip's poses in any order. It keeps a bounded number of checkpoints, evenly spread, as
/// it first passes them. The scene and the opening must outlive it.
class Seeker {
 public:
  /// The clip is `ticks` long.
  Seeker(const Scene& scene, const Opening& opening, int ticks);

  Pose at(double tick);

 private:
  int interval_;
  Playback playback_;
  std::vector<Playback> checkpoints_;  ///< From tick 0 on, an interval apart.
};

}  // namespace letterstrings
