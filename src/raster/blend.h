#pragma once

#include <cstdint>

#include "base/image.h"

namespace letterstrings {

/// One pixel of `color`, at `coverage` of 255, over a premultiplied `ground`. This defines
/// blending.
constexpr Color blended(Color ground, Color color, int coverage) {
  const int alpha = divide_by_255(coverage * color.a);
  const int rest = 255 - alpha;
  return {divide_by_255(color.r * alpha + ground.r * rest),
          divide_by_255(color.g * alpha + ground.g * rest),
          divide_by_255(color.b * alpha + ground.b * rest),
          divide_by_255(255 * alpha + ground.a * rest)};
}

/// `blended` over a box, in vector code. `coverage` is the box's top left value, and has
/// `kRowSlack` readable bytes after its last.
void blend_box(Image& image, const PixelBox& box, const std::uint8_t* coverage, int stride,
               Color color);

}  // namespace letterstrings
