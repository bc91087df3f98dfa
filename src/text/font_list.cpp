#include "text/font_list.h"

#include <algorithm>

#include "text/bundled_fonts.h"

namespace letterstrings {
namespace {

const Font* bundled_emoji(std::string_view grapheme) {
  const Font* font = bundled_font(Face::kEmoji).get();
  return supplies(*font, grapheme) ? font : nullptr;
}

}  // namespace

bool supplies(const Font& font, std::string_view grapheme) {
  const bool blank = is_blank(grapheme);
  if (font.is_for_emoji() && (blank || grapheme.size() == 1)) return false;
  const ShapedRun run = font.shape(grapheme);
  return run.complete && (blank || !run.glyphs.empty());
}

const Font* FontList::font_for(std::string_view grapheme) const {
  if (is_emoji(grapheme)) {
    for (const auto& font : fonts) {
      const bool comes_first = font->has_pictures() || font->is_for_emoji();
      if (comes_first && supplies(*font, grapheme)) return font.get();
    }
    if (const Font* font = bundled_emoji(grapheme)) return font;
  }
  for (const auto& font : fonts) {
    if (supplies(*font, grapheme)) return font.get();
  }
  return is_blank(grapheme) ? nullptr : bundled_emoji(grapheme);
}

const Font& FontList::first_for_text() const {
  const auto found = std::ranges::find_if_not(fonts, &Font::is_for_emoji);
  return found == fonts.end() ? *fonts.front() : **found;
}

}  // namespace letterstrings
