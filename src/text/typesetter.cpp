// Breaks text into balanced lines, and shapes them. The text is split where Unicode allows a line
// break, and each word is measured once. Lines are filled greedily, which gives the fewest lines
// but may leave a short last one. The count never falls as the width shrinks, so bisection finds
// the narrowest width that needs no more lines, and that evens them out. Each line is then shaped
// anew, in runs of one font, script and direction, which the bidirectional algorithm puts in visual
// order.

#include "text/typesetter.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/limits.h"
#include "base/strings.h"
#include "text/emphasis.h"
#include "text/unicode.h"

namespace letterstrings {
namespace {

/// A stretch of a line in one font, one script and one direction, in UTF-16 units.
struct Piece {
  int start = 0;
  int end = 0;
  const Font* font = nullptr;
  std::optional<int> script;
};

}  // namespace

void Skyline::add(const GlyphShape& glyph, Vec2 scale, Vec2 offset) {
  constexpr double kStripEms = 1.0 / 32;
  constexpr double kMostSteps = 256;  // A damaged font's edges may be of any length.
  if (glyph.picture) return;
  for (const auto& polygon : glyph.outline.placed(scale, offset).flattened(kStripEms / 2)) {
    for (std::size_t i = 0; i < polygon.size(); ++i) {
      const Vec2 from = polygon[i];
      const Vec2 to = polygon[(i + 1) % polygon.size()];
      const int steps =
          1 + static_cast<int>(std::min(kMostSteps, std::abs(to.x - from.x) / kStripEms));
      for (int step = 0; step < steps; ++step) {
        const Vec2 point = mix(from, to, double(step) / steps);
        strips_[std::floor(point.x / kStripEms)].include(point);
      }
    }
  }
}

double Skyline::overlap_with(const Skyline& lower) const {
  double most = std::numeric_limits<double>::lowest();
  for (const auto& [number, ink] : strips_) {
    if (const auto below = lower.strips_.find(number); below != lower.strips_.end())
      most = std::max(most, ink.bottom - below->second.top);
  }
  return most;
}

Typesetter::Typesetter(std::string_view text, FontList fonts, const Place& place)
    : fonts_(std::move(fonts)), place_(place) {
  if (text.size() > limits::kLineBytes) {
    refuse(place.of_part(""), "the text is over the limit of {} bytes", limits::kLineBytes);
  }
  const std::string plain = with_plain_line_breaks(without_terminal_codes(text));
  text_ = composed(replaced(std::string(trimmed(plain)), "\t", " "));
  for (std::size_t at = 0; (at = text_.find(kEmphasisMark, at)) != std::string::npos;) {
    text_.erase(at, kEmphasisMark.size());
    emphasis_edges_.push_back(static_cast<int>(at));
  }
  bool visible = false;
  for (std::string_view rest = text_; !rest.empty();) {
    const std::string_view paragraph =
        rest.substr(0, std::min(rest.find('\n'), rest.size() - 1) + 1);
    visible = add_paragraph(paragraph) || visible;
    rest.remove_prefix(paragraph.size());
  }
  if (!visible)
    refuse(place.of_part(""), "the text is empty or only white space; give at least one letter");
}

bool Typesetter::is_emphasised(const GlyphShape& glyph) const {
  return (std::ranges::upper_bound(emphasis_edges_, glyph.cluster) - emphasis_edges_.begin()) % 2 ==
         1;
}

bool Typesetter::add_paragraph(std::string_view paragraph) {
  const ParagraphLevels levels = bidi_levels(paragraph);
  levels_.insert(levels_.end(), levels.of_byte.begin(), levels.of_byte.end());
  bool visible = false;
  for (const std::string_view word : unbreakable_words(paragraph)) {
    const std::size_t start = word.data() - text_.data();
    Stretch stretch{start, start + word.size(), direction_of(levels.base)};
    ShapedRun bare = shape_line(stretch);
    visible = visible || !bare.glyphs.empty();
    stretch.hyphenated =
        word.ends_with(kSoftHyphen) && !bare.glyphs.empty() && stretch.end < text_.size();
    if (stretch.hyphenated) bare = shape_line(stretch);
    words_.push_back(
        {stretch, shape(word, /*hyphenated=*/false).advance, bare.advance, word.ends_with('\n')});
  }
  return visible;
}

const Font* Typesetter::font_for(std::string_view grapheme, const Font* current) const {
  const bool blank = is_blank(grapheme);
  if (!blank) current = nullptr;
  const auto [entry, fresh] = chosen_fonts_.try_emplace({std::string(grapheme), current});
  if (fresh)
    entry->second =
        current != nullptr && supplies(*current, grapheme) ? current : fonts_.font_for(grapheme);
  if (entry->second != nullptr || blank) return entry->second;
  refuse(place_.of_part(grapheme), "no font has {}; add one that does with --font",
         describe_grapheme(grapheme));
}

ShapedRun Typesetter::shape_line(const Stretch& line) const {
  return shape(trimmed(std::string_view(text_).substr(line.start, line.end - line.start)),
               line.hyphenated);
}

ShapedRun Typesetter::shape(std::string_view part, bool hyphenated) const {
  std::vector<Piece> pieces;
  std::vector<BidiLevel> levels;  // For each piece.
  std::u16string units;
  std::vector<int> offsets;  // For each unit, where its grapheme starts in `text_`.
  const auto add = [&](std::string_view grapheme, int offset) {
    const BidiLevel level = levels_[offset];
    const Font* font = font_for(grapheme, pieces.empty() ? nullptr : pieces.back().font);
    if (font == nullptr) return;
    const std::optional<int> script = script_of(grapheme);
    if (pieces.empty() || pieces.back().font != font || levels.back() != level ||
        (script && pieces.back().script && script != pieces.back().script)) {
      pieces.push_back({.start = static_cast<int>(units.size()), .font = font});
      levels.push_back(level);
    }
    units += to_utf16(grapheme);
    offsets.resize(units.size(), offset);
    pieces.back().end = static_cast<int>(units.size());
    if (script) pieces.back().script = script;
  };
  Segments graphemes(part, Segments::Unit::kGrapheme);
  while (const auto grapheme = graphemes.next())
    add(*grapheme, static_cast<int>(grapheme->data() - text_.data()));
  if (hyphenated && !levels.empty()) add("-", offsets.back());

  ShapedRun shaped;
  for (const int index : visual_order(levels)) {
    const Piece& piece = pieces[index];
    const ShapedRun run =
        piece.font->shape(units, piece.start, piece.end - piece.start, direction_of(levels[index]));
    for (const GlyphShape& glyph : run.glyphs) {
      shaped.glyphs.push_back(glyph.placed({1, 1}, {shaped.advance, 0}));
      shaped.glyphs.back().cluster = offsets[glyph.cluster];
    }
    shaped.advance += run.advance;
  }
  return shaped;
}

std::vector<Typesetter::Stretch> Typesetter::wrap(double width) const {
  std::vector<Stretch> lines;
  double used = 0;
  bool full = true;
  for (const Word& word : words_) {
    if (full || used + word.visible_advance > width) {
      lines.push_back(word.stretch);
      used = 0;
    }
    lines.back().end = word.stretch.end;
    lines.back().hyphenated = word.stretch.hyphenated;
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

std::vector<TextLine> Typesetter::lines(double width) const {
  const std::size_t count = wrap(width).size();
  double too_narrow = 0;
  for (int halving = 0; halving < 12; ++halving) {
    const double middle = (too_narrow + width) / 2;
    (wrap(middle).size() > count ? too_narrow : width) = middle;
  }
  std::vector<TextLine> shaped;
  for (const Stretch& line : wrap(width)) shaped.push_back({shape_line(line), line.direction});
  return shaped;
}

}  // namespace letterstrings
