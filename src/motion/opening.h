#pragma once

#include "motion/world.h"

namespace letterstrings {

/// The state in which a clip opens. Immutable.
struct Opening {
  /// For a loop, this runs the path round unseen until the motion nearly repeats.
  explicit Opening(const Scene& scene);

  World world;    ///< At tick 0.
  Events events;  ///< Of tick 0.
  /// In a loop, the same tick as it follows from the clip's last. The first frames carry on from
  /// it, and ease over to the motion from `world`, so the seam is an ordinary step of the
  /// simulation.
  std::optional<World> carried_over;
  bool pointer_jumps_at_seam = false;
  int first_change = std::numeric_limits<int>::max();  ///< The tick by which that easing must end.
  bool closes =
      true;  ///< False if a loop ends with other letters in the picture than it began with.
};

/// How many ticks those unseen rounds take at most.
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

}  // namespace letterstrings
