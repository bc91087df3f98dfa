#pragma once

#include <memory>

#include "text/font.h"

namespace letterstrings {

/// The first two are monospace, and have the most characters.
enum class Face { kRegular, kBold, kDisplay, kSubtitle, kEmoji };

/// One of the files in fonts/. It is neither parsed nor paged in until it is asked for.
std::shared_ptr<const Font> bundled_font(Face face);

}  // namespace letterstrings
