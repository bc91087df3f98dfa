#pragma once

#include "scene/scene.h"

namespace letterstrings {

/// A rectangle of a figure's artwork, which shows only while its cell is in its place.
struct WashPatch {
  Rect area;
  int cell = 0;
};

/// Cuts the artwork along the figure's grid. A piece with no letter goes to the nearest that has.
std::vector<WashPatch> wash_patches(const Scene& scene, const Figure& figure);

}  // namespace letterstrings
