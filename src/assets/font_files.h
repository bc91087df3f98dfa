#pragma once

#include "spec/spec.h"
#include "text/font_files.h"

namespace letterstrings {

/// A file of that very name comes first. The system's fonts are listed only if there is none.
/// A path may end in "#2" for a face, or "#1:7" for a face and its named style; style 0 is the
/// default.
FontFile locate(const FontChoice& font);

/// The same font, named so that it does not depend on what is installed.
FontChoice by_file(const FontChoice& font);

}  // namespace letterstrings
