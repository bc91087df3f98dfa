#pragma once

#include <functional>

#include "page/wording.h"

namespace letterstrings {

/// A block in which the title's first number counts up from nothing. `set` must set a title, which
/// will differ from `title` only in its digits. They all have the width of a zero, so none moves as
/// they change. A centred line stays centred as its number gains digits.
TextBlock counting_block(const PlacedText& title, const FontList& fonts, Align align,
                         const std::function<TextBlock(const PlacedText&)>& set);

}  // namespace letterstrings
