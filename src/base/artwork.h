#pragma once

#include <algorithm>
#include "base/image.h"

namespace letterstrings {

/// The crisp picture that a shape's letters stand for.
struct Artwork {
  Image pixels;
  std::vector<PixelBox>
      pictured;  ///< The parts that have colours of their own; the rest has only an outline.
  Rect box;      ///< On the stage.

  [[nodiscard]] bool is_pictured(int x, int y) const {
    return std::ranges::any_of(pictured, [&](const PixelBox& part) { return part.contains(x, y); });
  }
};

}  // namespace letterstrings
