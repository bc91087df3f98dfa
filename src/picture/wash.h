#pragma once

#include <vector>

#include "scene/scene.h"

namespace letterstrings {

/// A rectangle of a figure's artwork, which shows only while its cell is in its place.
struct WashPatch {
  Rect area;
  int cell = 0;
};

/// Cuts the artwork along the figure's grid. A piece with no letter goes to the nearest that has.
std::vector<WashPatch> wash_patches(const Scene& scene, const Figure& figure);

/// A figure's artwork under its letters.
struct Wash {
  Track<double> opacity;
  Track<double> revealed;          ///< How far the letters have given way to it.
  std::vector<WashPatch> patches;  ///< None if it never shows.
};

/// One for each figure.
std::vector<Wash> washes_of(const Spec& spec, const Scene& scene);

}  // namespace letterstrings
