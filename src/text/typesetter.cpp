// Sets text in lines. The text is split where Unicode allows a line break, and each word is
// measured once. Words that belong together are joined, and `break_lines` chooses among the places
// that are left. Each line is then shaped anew, in runs of one font, script and direction, which
// the bidirectional algorithm puts in visual order.

#include "text/typesetter.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "base/limits.h"
#include "base/strings.h"
#include "text/markup.h"
#include "text/unicode.h"

namespace letterstrings {
namespace {

/// A stretch of a line in one font, one script and one direction, in UTF-16 units.
struct Piece {
  int start = 0;
  int end = 0;
  const Font* font = nullptr;
  std::optional<int> script;
  bool is_code = false;
};

/// Whether a byte lies between an odd edge and the next.
bool is_within(const std::vector<int>& edges, int byte) {
  return (std::ranges::upper_bound(edges, byte) - edges.begin()) % 2 == 1;
}

bool takes_tracking(const Piece& piece) {
  return !piece.is_code && !piece.font->has_pictures() &&
         (!piece.script || piece.script == script_of("a") || piece.script == script_of("α") ||
          piece.script == script_of("я"));
}

/// Adds `tracking` ems after each cluster of a run that goes from left to right.
void track(ShapedRun& run, double tracking) {
  double added = 0;
  for (std::size_t i = 1; i < run.glyphs.size(); ++i) {
    // A space has no glyph, and shows only as a step of two. It widens, but is never pinched.
    added += tracking *
             std::clamp(run.glyphs[i].cluster - run.glyphs[i - 1].cluster, 0, tracking > 0 ? 2 : 1);
    run.glyphs[i] = run.glyphs[i].placed({1, 1}, {added, 0});
  }
  run.advance += added + tracking;
}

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

void check_text_length(std::string_view text, const Place& place) {
  if (text.size() > limits::kLineBytes) {
    refuse(place.of_part(""), "the text is over the limit of {} bytes", limits::kLineBytes);
  }
}

Typesetter::Typesetter(std::string_view text, FontList fonts, const Place& place, TypeStyle style)
    : fonts_(std::move(fonts)), style_(std::move(style)), place_(place) {
  check_text_length(text, place);
  const std::string plain = with_plain_line_breaks(without_terminal_codes(text));
  text_ = composed(replaced(std::string(trimmed(plain)), "\t", " "));
  for (std::size_t at = 0; (at = std::min(text_.find(kEmphasisMark, at),
                                          text_.find(kCodeMark, at))) != std::string::npos;) {
    const bool is_code = std::string_view(text_).substr(at).starts_with(kCodeMark);
    text_.erase(at, (is_code ? kCodeMark : kEmphasisMark).size());
    (is_code ? code_edges_ : emphasis_edges_).push_back(static_cast<int>(at));
  }
  if (style_.code_fonts.fonts.empty()) code_edges_.clear();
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
  return is_within(emphasis_edges_, glyph.cluster);
}

bool Typesetter::is_code(const GlyphShape& glyph) const {
  return is_within(code_edges_, glyph.cluster);
}

bool Typesetter::add_paragraph(std::string_view paragraph) {
  const ParagraphLevels levels = bidi_levels(paragraph);
  levels_.insert(levels_.end(), levels.of_byte.begin(), levels.of_byte.end());
  const std::vector<std::size_t> word_starts = dictionary_word_starts(paragraph);
  bool visible = false;
  for (const std::string_view word : unbreakable_words(paragraph)) {
    const std::size_t start = word.data() - text_.data();
    Stretch stretch{start, start + word.size(), direction_of(levels.base)};
    ShapedRun bare = shape_line(stretch);
    visible = visible || !bare.glyphs.empty();
    stretch.hyphenated =
        word.ends_with(kSoftHyphen) && !bare.glyphs.empty() && stretch.end < text_.size();
    if (stretch.hyphenated) bare = shape_line(stretch);
    const std::size_t offset = word.data() - paragraph.data();
    // Chinese and Japanese may break between any two characters, but read better in whole words.
    constexpr double kInsideWordCost = 0.5;
    const bool is_inside_word = !std::ranges::binary_search(word_starts, offset);
    add_word(stretch,
             {shape(word, /*hyphenated=*/false).advance, bare.advance, 0,
              word.ends_with('\n') || stretch.end == text_.size()},
             is_inside_word ? kInsideWordCost : 0);
  }
  return visible;
}

void Typesetter::add_word(const Stretch& stretch, const LinePiece& word, double further_cost) {
  // Words that are joined cannot wrap, so a row of numbers must be broken somewhere.
  constexpr double kMostJoinedEms = 12;
  if (!pieces_.empty() && !pieces_.back().ends_line) {
    LinePiece& last = pieces_.back();
    Stretch& before = stretches_.back();
    const std::string_view text = text_;
    const std::string_view earlier = text.substr(before.start, stretch.start - before.start);
    const std::string_view own = text.substr(stretch.start, stretch.end - stretch.start);
    const bool ends_in_divider = before.end < stretch.start;
    if (is_divider(own) && !word.ends_line && !ends_in_divider) {
      last.advance += word.advance;
      return;
    }
    if (!ends_in_divider && (leans_forward(earlier) || is_divider(own)) &&
        last.advance + word.last_advance <= kMostJoinedEms) {
      last = {last.advance + word.advance, last.advance + word.last_advance, 0, word.ends_line};
      before.end = stretch.end;
      before.hyphenated = stretch.hyphenated;
      return;
    }
    last.break_cost = break_cost(earlier, own) + further_cost;
  }
  pieces_.push_back(word);
  stretches_.push_back(stretch);
}

const Font* Typesetter::font_for(std::string_view grapheme, const Font* current,
                                 bool in_code) const {
  if (const Font* font = in_code ? style_.code_fonts.font_for(grapheme) : nullptr) return font;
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
    const bool in_code = is_within(code_edges_, offset);
    const bool goes_on = !pieces.empty() && pieces.back().is_code == in_code;
    const Font* font = font_for(grapheme, goes_on ? pieces.back().font : nullptr, in_code);
    if (font == nullptr) return;
    const std::optional<int> script = script_of(grapheme);
    if (!goes_on || pieces.back().font != font || levels.back() != level ||
        (script && pieces.back().script && script != pieces.back().script)) {
      pieces.push_back({.start = static_cast<int>(units.size()), .font = font, .is_code = in_code});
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
  bool in_code = false;
  for (const int index : visual_order(levels)) {
    const Piece& piece = pieces[index];
    const Direction direction = direction_of(levels[index]);
    ShapedRun run = piece.font->shape(units, piece.start, piece.end - piece.start, direction);
    if (style_.tracking != 0 && direction == Direction::kLeftToRight && takes_tracking(piece))
      track(run, style_.tracking);
    if (std::exchange(in_code, piece.is_code) != piece.is_code) shaped.advance += kCodePadding;
    for (const GlyphShape& glyph : run.glyphs) {
      shaped.glyphs.push_back(glyph.placed({1, 1}, {shaped.advance, 0}));
      shaped.glyphs.back().cluster = offsets[glyph.cluster];
    }
    shaped.advance += run.advance;
  }
  if (in_code) shaped.advance += kCodePadding;
  return shaped;
}

double Typesetter::natural_width() const {
  double widest = 0;
  double used = 0;
  for (const LinePiece& piece : pieces_) {
    widest = std::max(widest, used + piece.last_advance);
    used = piece.ends_line ? 0 : used + piece.advance;
  }
  return widest;
}

double Typesetter::least_width() const {
  return std::ranges::max(pieces_, {}, &LinePiece::last_advance).last_advance;
}

std::vector<TextLine> Typesetter::lines(double width) const {
  std::vector<TextLine> shaped;
  std::size_t first = 0;
  for (const std::size_t end : break_lines(pieces_, width)) {
    Stretch line = stretches_[end - 1];
    line.start = stretches_[std::exchange(first, end)].start;
    shaped.push_back({shape_line(line), line.direction});
  }
  return shaped;
}

double Typesetter::line_pitch(std::span<const TextLine> lines, double share) const {
  constexpr double kClearEms = 0.1;  // Between one line's ink and the next's.
  // Some fonts leave room for marks that most text does not have. The ink will show if this has.
  constexpr double kMostHeightEms = 1.4;
  double pitch = share * std::clamp(fonts_.first_for_text().height(), 1.0, kMostHeightEms);
  for (std::size_t i = 1; i < lines.size(); ++i)
    pitch = std::max(pitch, lines[i - 1].ink().bottom - lines[i].ink().top + kClearEms);
  return pitch;
}

Rect TextLine::ink() const {
  Rect box{0, 0, advance, 0};
  for (const GlyphShape& glyph : glyphs) box.enclose(glyph.bounds());
  return box;
}

}  // namespace letterstrings
