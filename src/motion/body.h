#pragma once

/// The weight of a shape: it hangs on springs, which a pull, a pulse or an arrival sets going.

#include "scene/pose.h"

namespace letterstrings {

struct World;

struct BodyMotion {
  Body now;
  Body speed;  ///< How much each field changes in a tick.
};

/// Once a tick, before the solver, whose anchors follow the body.
void move_body(const Scene& scene, World& world);

/// A shape that has just arrived swings a little past its size, and past its place in `direction`.
void land_body(const Scene& scene, World& world, Vec2 direction);

}  // namespace letterstrings
