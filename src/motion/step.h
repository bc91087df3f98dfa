#pragma once

#include "motion/world.h"

namespace letterstrings {

/// What happened in one tick, besides motion.
struct Events {
  std::optional<Miss> miss;
  bool jumped = false;  ///< Things were put in new places, so no frame should show them on the way.
  std::vector<Happening> happenings;
};

/// Starts playing the timeline's pointer from this very tick, and applies what it does at once.
Events play(const Scene& scene, World& world, const Timeline& timeline);

/// Makes this tick 0 of the scene's own timeline, with the threads as they are.
Events open_round(const Scene& scene, World& world);

/// Advances the world by one tick. In turn, it starts the effects that are due, moves the pointer,
/// runs the solver, applies the buttons, runs the effects and moves the cursor.
Events step(const Scene& scene, World& world);

}  // namespace letterstrings
