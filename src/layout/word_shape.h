#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "text/font_list.h"

namespace letterstrings {

/// The glyphs of a word or a few centred lines, in ems. They wrap so that they are largest in a
/// box `aspect` times as wide as tall; with no aspect, so that they are compact.
std::vector<GlyphShape> word_glyphs(std::string_view text, const FontList& fonts,
                                    std::optional<double> aspect, const Place& place);

}  // namespace letterstrings
