#pragma once

#include "motion/opening.h"

namespace letterstrings {

/// Plays a clip from its opening, as poses. The scene and the opening must outlive it.
class Playback {
 public:
  Playback(const Scene& scene, const Opening& opening);

  /// Between two ticks, poses are mixed. Ticks must not go back.
  Pose at(double tick);
  /// The earliest tick that may still be asked for.
  [[nodiscard]] int earliest() const { return std::max(0, static_cast<int>(latest_.tick)); }

 private:
  const Pose& pose_at(int tick);

  const Scene* scene_;
  const Opening* opening_;
  World world_;
  std::optional<World> carried_over_;
  Events events_;
  Pose latest_{.tick = -1};
  Pose before_latest_{.tick = -1};
};

/// The world as it is now, in a clip that does not loop.
Pose live_pose(const Scene& scene, const World& world);

/// Tick 0 with the cells at home and no pointer.
Pose static_pose(const Scene& scene);

}  // namespace letterstrings
