#pragma once

#include <memory>
#include <vector>

#include "text/font.h"

namespace letterstrings {

/// Fonts in fallback order. The bundled fonts for emoji and other scripts come after them, except
/// that the bundled emoji come before the plain outlines that some text fonts have for emoji.
struct FontList {
  std::vector<std::shared_ptr<const Font>> fonts;

  /// The font that draws a grapheme; null if none can. A blank one needs no ink.
  [[nodiscard]] const Font* font_for(std::string_view grapheme) const;
  /// The first that is not for emoji alone.
  [[nodiscard]] const Font& first_for_text() const;
};

/// Whether the font has all that the grapheme needs, and may supply it.
bool supplies(const Font& font, std::string_view grapheme);

}  // namespace letterstrings
