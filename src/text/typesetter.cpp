#include "text/typesetter.h"

#include <algorithm>

#include "base/escape.h"
#include "base/limits.h"
#include "base/strings.h"
#include "text/unicode.h"

namespace letterstrings {
namespace {

/// A stretch of a line in one font and one script, in UTF-16 units.
struct Piece {
  int start = 0;
  int end = 0;
  const Font* font = nullptr;
  std::optional<int> script;
};

}  // namespace

Typesetter::Typesetter(std::string_view text, FontList fonts, const Place& place)
    : fonts_(std::move(fonts)), place_(place) {
  if (text.size() > limits::kLineBytes) {
    refuse(place, "the text is over the limit of {} bytes", limits::kLineBytes);
  }
  const std::string clean =
      composed(replaced(std::string(trimmed(without_terminal_codes(text))), "\t", " "));
  Segments segments(clean, Segments::Unit::kUnbreakableWord);
  bool visible = false;
  while (const auto segment = segments.next()) {
    const std::string word = replaced(replaced(std::string(*segment), "\n", ""), "\r", "");
    const ShapedRun bare = shape_line(trimmed(word));
    visible = visible || !bare.glyphs.empty();
    words_.push_back({word, shape_line(word).advance, bare.advance, segment->ends_with('\n')});
  }
  if (!visible) refuse(place, "the text is empty or only white space; give at least one letter");
}

const Font* Typesetter::font_for(std::string_view grapheme, const Font* current) const {
  const bool blank = is_blank(grapheme);
  if (blank && current != nullptr && supplies(*current, grapheme)) return current;
  if (const Font* font = fonts_.font_for(grapheme); font != nullptr || blank) return font;
  refuse(place_, "no font has {}; add one that does with --font", describe_grapheme(grapheme));
}

ShapedRun Typesetter::shape_line(std::string_view line) const {
  std::vector<Piece> pieces;
  std::u16string units;
  Segments graphemes(line, Segments::Unit::kGrapheme);
  while (const auto grapheme = graphemes.next()) {
    const Font* font = font_for(*grapheme, pieces.empty() ? nullptr : pieces.back().font);
    if (font == nullptr) continue;
    const std::optional<int> script = script_of(*grapheme);
    if (pieces.empty() || pieces.back().font != font ||
        (script && pieces.back().script && script != pieces.back().script)) {
      pieces.push_back({.start = static_cast<int>(units.size()), .font = font});
    }
    units += to_utf16(*grapheme);
    pieces.back().end = static_cast<int>(units.size());
    if (script) pieces.back().script = script;
  }

  ShapedRun shaped;
  for (const DirectedRun& run : visual_runs(units)) {
    for (std::size_t i = 0; i < pieces.size(); ++i) {
      const Piece& piece =
          pieces[run.direction == Direction::kRightToLeft ? pieces.size() - 1 - i : i];
      const int start = std::max(piece.start, run.start);
      const int end = std::min(piece.end, run.start + run.count);
      if (start >= end) continue;
      const ShapedRun part = piece.font->shape(units, start, end - start, run.direction);
      for (const GlyphShape& glyph : part.glyphs) {
        shaped.glyphs.push_back(glyph.placed({1, 1}, {shaped.advance, 0}));
      }
      shaped.advance += part.advance;
    }
  }
  return shaped;
}

std::vector<std::string> Typesetter::wrap(double width) const {
  std::vector<std::string> lines;
  double used = 0;
  bool full = true;
  for (const Word& word : words_) {
    if (full || used + word.visible_advance > width) {
      lines.emplace_back();
      used = 0;
    }
    lines.back() += word.text;
    used += word.advance;
    full = word.ends_line;
  }
  return lines;
}

double Typesetter::natural_width() const {
  double widest = 0;
  double used = 0;
  for (const Word& word : words_) {
    widest = std::max(widest, used + word.visible_advance);
    used = word.ends_line ? 0 : used + word.advance;
  }
  return widest;
}

std::vector<ShapedRun> Typesetter::lines(double width) const {
  // The narrowest measure that needs no more lines evens them out.
  const std::size_t count = wrap(width).size();
  double too_narrow = 0;
  for (int halving = 0; halving < 12; ++halving) {
    const double middle = (too_narrow + width) / 2;
    (wrap(middle).size() > count ? too_narrow : width) = middle;
  }
  std::vector<ShapedRun> shaped;
  for (const std::string& line : wrap(width)) shaped.push_back(shape_line(trimmed(line)));
  return shaped;
}

}  // namespace letterstrings
