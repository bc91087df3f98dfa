#pragma once

#include <span>
#include "base/color.h"
#include "scene/scene.h"

namespace letterstrings {

/// An ink that gives a figure these colours in turn, when it is laid over `area`. They meet at hard
/// edges, since a blend of two brand colours is seldom a third; and, in a word, between its
/// characters or else its lines.
Paint color_bands(std::span<const Color> colors, const Scene& scene, const Figure& figure,
                  const Rect& area);

}  // namespace letterstrings
