#pragma once

#include <memory>

#include "base/image.h"
#include "base/outline.h"

namespace letterstrings {

/// What a glyph looks like: an outline to fill with ink, or a picture in colours of its own.
struct GlyphShape {
  Outline outline;  ///< For a picture, the rectangle that it fills.
  std::shared_ptr<const Image> picture;

  [[nodiscard]] GlyphShape placed(Vec2 scale, Vec2 offset) const {
    return {outline.placed(scale, offset), picture};
  }
  [[nodiscard]] Rect bounds() const { return outline.bounds(); }
};

}  // namespace letterstrings
