#pragma once

#include "base/error.h"
#include "svg/document.h"

namespace letterstrings::svg {

/// librsvg passes over what it cannot draw without a word. This names those features, each once, at
/// its first line.
void warn_of_lost_parts(const Document& document, const Place& place, Diagnostics& diagnostics);

}  // namespace letterstrings::svg
