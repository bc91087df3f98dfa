#pragma once

#include "svg/document.h"

namespace letterstrings::svg {

/// librsvg knows no CSS variables, so this puts each `var()` in as a browser would show the file by
/// itself: the variable's first definition, or else the fallback. True if it changed anything.
bool fill_in_variables(Document& document);

}  // namespace letterstrings::svg
