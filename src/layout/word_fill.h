#pragma once

/// Fills a shape with a list of words, each whole and shaped as text.

#include "layout/kinds.h"

namespace letterstrings {

/// Replaces the part's cells with the entries' letters, and with blank cells between them that
/// carry the rest of the shape's ground. The entries are as large as they can be with none left
/// out.
void fill_with_words(Part& part, const LayoutInput& input);

}  // namespace letterstrings
