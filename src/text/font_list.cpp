#include "text/font_list.h"

#include <algorithm>

#include "text/bundled_fonts.h"

namespace letterstrings {
namespace {

const Font* first_that_supplies(std::initializer_list<Face> faces, std::string_view grapheme) {
  for (const Face face : faces) {
    if (const Font* font = bundled_font(face).get(); supplies(*font, grapheme)) return font;
  }
  return nullptr;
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
    if (const Font* font = first_that_supplies({Face::kEmoji}, grapheme)) return font;
  }
  for (const auto& font : fonts) {
    if (supplies(*font, grapheme)) return font.get();
  }
  if (is_blank(grapheme)) return nullptr;
  return first_that_supplies({Face::kEmoji, Face::kArabic, Face::kHebrew, Face::kDevanagari,
                              Face::kThai, Face::kEastAsian},
                             grapheme);
}

const Font& FontList::first_for_text() const {
  const auto found = std::ranges::find_if_not(fonts, &Font::is_for_emoji);
  return found == fonts.end() ? *fonts.front() : **found;
}

}  // namespace letterstrings
