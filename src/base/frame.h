#pragma once

#include <vector>

#include "base/image.h"

namespace letterstrings {

/// Frames are redrawn in squares of this many pixels. Even, so that tiles align with chroma blocks.
inline constexpr int kTileSize = 16;

/// A buffer that holds one picture after another.
struct Frame {
  Image image;
  /// Rows of whole tiles, cut at the picture's edge, that cover all that differs from the picture
  /// held before.
  std::vector<PixelBox> changed;
};

}  // namespace letterstrings
