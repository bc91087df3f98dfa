#pragma once

#include <string_view>

#include "base/outline.h"

namespace letterstrings {

/// A font's PNG that fills `box`, less its clear margins. Empty if it is damaged, blank, or larger
/// than any font's.
GlyphShape glyph_from_png(std::string_view png, const Rect& box);

}  // namespace letterstrings
