#pragma once

#include "base/error.h"
#include "svg/document.h"

namespace letterstrings::svg {

/// librsvg passes over what it cannot draw without a word. This names those features, each once, at
/// its first line.
void warn_of_lost_parts(const Document& document, const Place& place, Diagnostics& diagnostics);

/// librsvg skips the rules inside `@media`, `@supports` and `@layer`. This warns if a browser that
/// shows a light page would draw something else. Call it before the variables are filled in.
void warn_of_skipped_rules(const Document& document, const Place& place, Diagnostics& diagnostics);

}  // namespace letterstrings::svg
