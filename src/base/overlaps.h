#pragma once

#include <optional>
#include <vector>

#include "base/geometry.h"

namespace letterstrings {

/// The same area, by the non-zero rule, as polygons that only touch. A rasteriser that sums areas
/// would count an edge twice where two contours share it. None if nothing overlaps, or if there are
/// more edges than any letter has.
std::optional<Polygons> without_overlaps(const Polygons& polygons);

}  // namespace letterstrings
