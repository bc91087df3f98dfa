#pragma once

#include <vector>

#include "base/image.h"
#include "base/outline.h"

namespace letterstrings {

/// A shape as pixels, with no empty margin. It knows nothing of the stage.
struct Mask {
  Coverage coverage;
  Image colors;   ///< The picture that it came from, at the same size; empty if there was none.
  Image artwork;  ///< The same with soft edges, and white where there is no picture.
  std::vector<PixelBox> pictured;  ///< Where there is.
  bool translucent =
      false;  ///< Whether parts of `artwork` are paler than `colors`, which is solid.
};

/// Masks are made about this many pixels long, which is several to a cell at any usual density.
inline constexpr int kMaskPixels = 1200;

/// The union of some outlines, at any scale.
Mask mask_from_outlines(const std::vector<Outline>& outlines, int pixels = kMaskPixels);

/// The same for a word, in which an emoji is a picture.
Mask mask_from_glyphs(const std::vector<GlyphShape>& glyphs, int pixels = kMaskPixels);

enum class LabelSide { kRight, kBelow };

/// A shape and a word as one mask.
Mask with_label(const Mask& shape, const std::vector<GlyphShape>& word, LabelSide side);

/// The side on which the pair comes nearest to being `aspect` times as wide as tall.
LabelSide best_label_side(const Mask& shape, const std::vector<GlyphShape>& word, double aspect);

}  // namespace letterstrings
