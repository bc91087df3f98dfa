#pragma once

#include <vector>

#include "base/image.h"
#include "base/outline.h"

namespace letterstrings {

/// A shape as pixels, with no empty margin. It knows nothing of the stage.
struct Mask {
  Coverage coverage;
  Image colors;   ///< The picture that it came from, at the same size; empty if there was none.
  Image artwork;  ///< `colors` with soft edges, and white where there is no picture.
  std::vector<PixelBox> pictured;  ///< The parts of the mask that come from a picture.
  /// Whether parts of `artwork` are paler than `colors`, which is solid.
  bool translucent = false;
  bool whole = false;  ///< It is all of a picture, such as a photograph, and has no parts.
  Rect second{};       ///< In pixels, round the second of two shapes; else empty.
  Rect sign{};         ///< In pixels, round what stands between two shapes; else empty.
};

/// Masks are made about this many pixels long, which is several to a cell at any usual density.
inline constexpr int kMaskPixels = 1200;

/// A small drawing of flat colours at any size, with edges that stay smooth and sharp.
Image enlarged_crisply(const Image& image, Size size);

/// The union of some outlines, at any scale.
Mask mask_from_outlines(const std::vector<Outline>& outlines, int pixels = kMaskPixels);

/// The union of a word's glyphs, in which an emoji is a picture.
Mask mask_from_glyphs(const std::vector<GlyphShape>& glyphs, int pixels = kMaskPixels);

enum class LabelSide { kRight, kBelow };

/// A shape and a word as one mask. A short word on the right grows, as far as looks right, to make
/// the pair `least_aspect` times as wide as tall.
Mask with_label(const Mask& shape, const std::vector<GlyphShape>& word, LabelSide side,
                double least_aspect);

/// The side on which the pair comes nearest to being `aspect` times as wide as tall.
LabelSide best_label_side(const Mask& shape, const std::vector<GlyphShape>& word, double aspect);

/// Two shapes as one mask, at sizes that look alike, with any `sign` between them. They stand side
/// by side, or one above the other if that comes nearer to being `aspect` times as wide as tall.
Mask paired(const Mask& first, const Mask& second, const std::vector<GlyphShape>& sign,
            double aspect);

}  // namespace letterstrings
