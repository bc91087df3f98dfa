#pragma once

#include <string_view>
#include <vector>

#include "text/font.h"

namespace letterstrings {

/// The outlines of a word or a few centred lines, wrapped so that they make a compact shape.
std::vector<Outline> word_outlines(std::string_view text, const FontList& fonts,
                                   const Place& place);

}  // namespace letterstrings
