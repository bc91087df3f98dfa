#pragma once

#include "scene/pose.h"
#include "scene/scene.h"

namespace letterstrings {

/// Puts each mark on its node, and each cell at home.
void place_marks(const Scene& scene, Pose& pose);

/// A cell at home has no state: it wobbles with the time, and shies from the pose's pointer.
void stir_cells(const Scene& scene, Pose& pose);

}  // namespace letterstrings
