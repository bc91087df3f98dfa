#pragma once

#include "shape/mask.h"

namespace letterstrings {

enum class LabelSide { kRight, kBelow };

/// A shape and a word as one mask.
Mask with_label(const Mask& shape, const std::vector<GlyphShape>& word, LabelSide side);

/// The side on which the pair comes nearest to being `aspect` times as wide as tall.
LabelSide best_label_side(const Mask& shape, const std::vector<GlyphShape>& word, double aspect);

}  // namespace letterstrings
