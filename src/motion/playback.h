#pragma once

#include <vector>

#include "motion/step.h"

namespace letterstrings {

/// The state in which a clip opens. Immutable.
struct Opening {
  /// For a loop, this plays unseen rounds until the motion nearly repeats.
  explicit Opening(const Scene& scene);

  World world;    ///< At tick 0.
  Events events;  ///< What happened at tick 0.
  /// In a loop, the world as the clip's last tick leaves it, counted as tick 0. The first frames
  /// carry on from it and ease over to the motion of `world`, so the seam is an ordinary step.
  std::optional<World> carried_over;
  bool pointer_jumps_at_seam = false;
  /// The first change's tick, by which the easing over must end.
  int first_change = std::numeric_limits<int>::max();
  /// False if a loop ends with other letters in the picture than it began with.
  bool closes = true;
};

/// The most ticks that an `Opening` plays unseen.
int unseen_ticks(int loop_ticks);

/// Gives the breeze and the wobble whole numbers of cycles in the loop, if there is one.
Scene with_whole_cycles(Scene scene);

/// Calls `visit` at each tick from 0 to `last`.
template <typename Visit>
void for_each_tick(const Scene& scene, const Opening& opening, int last, const Visit& visit) {
  World world = opening.world;
  visit(world, opening.events);
  while (world.tick < last) {
    const Events events = step(scene, world);
    visit(world, events);
  }
}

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
