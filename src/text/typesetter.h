#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "text/font_list.h"
#include "text/line_breaks.h"

namespace letterstrings {

/// A line, and the direction of its paragraph.
struct TextLine : ShapedRun {
  Direction direction = Direction::kLeftToRight;

  /// The box round its glyphs and its baseline.
  [[nodiscard]] Rect ink() const;
};

/// How far a line's ink reaches up and down at each place along it. Pictures do not count.
class Skyline {
 public:
  void add(const GlyphShape& glyph, Vec2 scale, Vec2 offset);
  /// How far `lower` must move down for none of its ink to reach this line's; negative if it has
  /// space to spare, and lowest of all if the two are never above one another.
  [[nodiscard]] double overlap_with(const Skyline& lower) const;

 private:
  std::map<double, Rect> strips_;  ///< The ink in each narrow upright strip, by the strip's number.
};

struct TypeStyle {
  FontList code_fonts;  ///< For text between marks of code. If empty, that is set like the rest.
  /// Ems added after each letter of Latin, Greek or Cyrillic. Other scripts join, or have a grid.
  double tracking = 0;
};

/// Refuses a text that is too long to be set.
void check_text_length(std::string_view text, const Place& place);

/// Sets running text in lines: shaped, kerned, in reading order, and wrapped. Lengths are in ems.
class Typesetter {
 public:
  /// Refuses text with a character that no font has.
  Typesetter(std::string_view text, FontList fonts, const Place& place, TypeStyle style = {});

  /// As few lines as fit in `width`, of even length, and broken where they read best. A word that
  /// is wider stays whole.
  [[nodiscard]] std::vector<TextLine> lines(double width) const;
  /// How many those are; this shapes nothing.
  [[nodiscard]] int line_count(double width) const { return count_lines(pieces_, width); }
  /// One distance from each of these lines' baselines to the next: a `share` of the font's own line
  /// height, or more if any two lines would otherwise touch.
  [[nodiscard]] double line_pitch(std::span<const TextLine> lines, double share) const;

  /// The text as it is set, in whose bytes the glyphs' clusters count.
  [[nodiscard]] const std::string& text() const { return text_; }

  /// Whether one of its glyphs lies between two marks of emphasis.
  [[nodiscard]] bool is_emphasised(const GlyphShape& glyph) const;

  /// Whether it lies between two marks of code.
  [[nodiscard]] bool is_code(const GlyphShape& glyph) const;
  /// Ems that are left free at each end of code, for a tint behind it.
  static constexpr double kCodePadding = 0.2;

  /// With no wrapping.
  [[nodiscard]] double natural_width() const;
  /// The width of the longest run that cannot be broken.
  [[nodiscard]] double least_width() const;

 private:
  /// A word with the white space after it, or a line of such words, in bytes of the text.
  struct Stretch {
    std::size_t start = 0;
    std::size_t end = 0;
    Direction direction = Direction::kLeftToRight;  ///< The direction of the line's paragraph.
    bool hyphenated = false;  ///< The run ends in a soft hyphen, which shows at a line's end.
  };

  /// Returns whether any of it shows.
  bool add_paragraph(std::string_view paragraph);
  /// Makes the word a piece of its own, or joins it to the last. `further_cost` is for a break
  /// before it.
  void add_word(const Stretch& stretch, const LinePiece& word, double further_cost);
  /// Without the white space at its ends, and with its hyphen.
  [[nodiscard]] ShapedRun shape_line(const Stretch& line) const;
  /// `part` is a view of `text_`.
  [[nodiscard]] ShapedRun shape(std::string_view part, bool hyphenated) const;
  [[nodiscard]] const Font* font_for(std::string_view grapheme, const Font* current,
                                     bool in_code) const;

  FontList fonts_;
  TypeStyle style_;
  Place place_;
  std::string text_;
  std::vector<int> emphasis_edges_;  ///< Where the marks stood in the text.
  std::vector<int> code_edges_;
  std::vector<BidiLevel> levels_;  ///< For each byte of the text.
  std::vector<LinePiece> pieces_;
  /// For each piece, what shows of it at the end of a line.
  std::vector<Stretch> stretches_;
  /// Choosing a font takes as long as shaping, so each choice is kept: by grapheme, and for a blank
  /// one by the font before it.
  mutable std::map<std::pair<std::string, const Font*>, const Font*> chosen_fonts_;
};

}  // namespace letterstrings
