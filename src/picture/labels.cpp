#include "picture/labels.h"

#include "text/unicode.h"

namespace letterstrings {

LabelWriter::LabelWriter(Atlas& atlas, double em_pixels, Face face)
    : atlas_(&atlas), em_(em_pixels), font_(bundled_font(face)) {}

int LabelWriter::glyph_of(std::string_view grapheme) {
  if (const auto known = numbers_.find(grapheme); known != numbers_.end()) return known->second;
  ShapedRun run = font_->shape(grapheme.substr(0, 32));
  if (const ShapedRun emoji = is_emoji(grapheme)
                                  ? bundled_font(Face::kEmoji)->shape(grapheme.substr(0, 64))
                                  : ShapedRun();
      emoji.complete && !emoji.glyphs.empty()) {
    const Rect box = emoji.glyphs.front().bounds();
    const double size = 1.05 * em_ / std::max(box.width(), box.height());
    return numbers_[std::string(grapheme)] = atlas_->add(
               emoji.glyphs.front().placed({size, size}, Vec2{advance(), 0} - box.centre() * size));
  }
  if (!run.complete) run = font_->shape("?");
  Outline outline;
  for (const GlyphShape& part : run.glyphs)
    outline.append(part.outline.placed({em_, em_}, {0, -font_->middle() * em_}));
  return numbers_[std::string(grapheme)] = atlas_->add(outline);
}

void LabelWriter::write(std::string_view text, Vec2 left, Color color, DrawList& list,
                        double most_pixels) {
  const auto capacity = static_cast<std::size_t>(std::max(1.0, most_pixels / advance()));
  std::vector<int> glyphs;
  Segments graphemes(text, Segments::Unit::kGrapheme);
  for (auto next = graphemes.next(); next; next = graphemes.next()) {
    if (glyphs.size() >= capacity) {
      glyphs.back() = glyph_of("…");
      break;
    }
    glyphs.push_back(glyph_of(*next));
    if (is_emoji(*next)) glyphs.push_back(glyph_of(" "));  // An emoji takes two columns.
  }
  for (const int glyph : glyphs) {
    list.emplace_back(atlas_->place(glyph, left, {1, 0}, color));
    left.x += advance();
  }
}

}  // namespace letterstrings
