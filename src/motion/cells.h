#pragma once

#include "scene/pose.h"
#include "scene/scene.h"

/// A cell in its place has no state: where it is follows from the time and the pointer.
namespace letterstrings {

void put_cells_at_home(const Scene& scene, Pose& pose);

/// Wobbling, and shy of the pose's pointer.
void move_cells(const Scene& scene, Pose& pose);

}  // namespace letterstrings
