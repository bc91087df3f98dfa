#pragma once

#include <cstdint>

#include "base/geometry.h"

namespace letterstrings {

/// A row of pixels that crosses a box with round corners. In pixels, from the box's middle and
/// along its own axes.
struct EdgeRow {
  Vec2 half;  ///< Of the box's size.
  double radius = 0;
  Vec2 start;  ///< The row's pixel 0.
  Vec2 step;   ///< From one pixel to the next.
  Vec2 drop;   ///< From the box to its shadow.
  double shadow_reach = 0;
  std::uint8_t opacity = 0;
};

/// How much of each pixel of a row the three layers of a face cover, out of 255.
struct EdgeCovers {
  std::uint8_t* shadow;
  std::uint8_t* rim;
  std::uint8_t* picture;
};

/// Fills the covers for the row's pixels from `first` up to `end`, in vector code. Each has
/// `kRowSlack` spare values after those, which may be overwritten.
void cover_edge(const EdgeRow& row, int first, int end, EdgeCovers covers);

}  // namespace letterstrings
