#pragma once

#include <span>

#include "base/paint.h"
#include "scene/scene.h"

namespace letterstrings {

/// An ink that gives a figure these colours from left to right. They meet at hard edges, since a
/// blend of two brand colours is seldom a third; and, in a word, between its characters.
Paint color_bands(std::span<const Color> colors, const Scene& scene, const Figure& figure);

}  // namespace letterstrings
