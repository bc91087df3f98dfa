#pragma once

#include "scene/pose.h"
#include "scene/scene.h"

namespace letterstrings {

/// Puts each mark where its state says; an attached one on its node, or at home.
void place_marks(const Scene& scene, Pose& pose);

/// Where a cell in its shape is. It has no state: it wobbles with the time, and shies from the
/// pointer.
Vec2 stirred(const Scene& scene, const Mark& cell, double tick, std::optional<Vec2> pointer);

/// Moves every attached cell of the pose so.
void stir_cells(const Scene& scene, Pose& pose);

}  // namespace letterstrings
