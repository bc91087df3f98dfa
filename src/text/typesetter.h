#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "text/font_list.h"

namespace letterstrings {

/// A line, and the direction of its paragraph.
struct TextLine : ShapedRun {
  Direction direction = Direction::kLeftToRight;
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

/// Sets running text in lines: shaped, kerned, in reading order, and wrapped. Lengths are in ems.
class Typesetter {
 public:
  /// Refuses text with a character that no font has.
  Typesetter(std::string_view text, FontList fonts, const Place& place);

  /// Lines of even length, as few as fit in `width`. A word that is wider stays whole.
  [[nodiscard]] std::vector<TextLine> lines(double width) const;
  /// How many those are; this shapes nothing.
  [[nodiscard]] int line_count(double width) const { return static_cast<int>(wrap(width).size()); }

  /// The text as it is set, in whose bytes the glyphs' clusters count.
  [[nodiscard]] const std::string& text() const { return text_; }

  /// Whether one of its glyphs lies between two marks of emphasis.
  [[nodiscard]] bool is_emphasised(const GlyphShape& glyph) const;

  /// With no wrapping.
  [[nodiscard]] double natural_width() const;

 private:
  /// A word with the white space after it, or a line of such words.
  /// In bytes of the text.
  struct Stretch {
    std::size_t start = 0;
    std::size_t end = 0;
    Direction direction = Direction::kLeftToRight;  ///< The direction of the line's paragraph.
    bool hyphenated = false;  ///< The run ends in a soft hyphen, which shows at a line's end.
  };

  struct Word {
    Stretch stretch;
    double advance = 0;
    double visible_advance = 0;  ///< At the end of a line.
    bool ends_line = false;
  };

  /// Returns whether any of it shows.
  bool add_paragraph(std::string_view paragraph);
  [[nodiscard]] std::vector<Stretch> wrap(double width) const;
  /// Without the white space at its ends, and with its hyphen.
  [[nodiscard]] ShapedRun shape_line(const Stretch& line) const;
  /// `part` is a view of `text_`.
  [[nodiscard]] ShapedRun shape(std::string_view part, bool hyphenated) const;
  [[nodiscard]] const Font* font_for(std::string_view grapheme, const Font* current) const;

  FontList fonts_;
  Place place_;
  std::string text_;
  std::vector<int> emphasis_edges_;  ///< Where the marks stood in the text.
  std::vector<BidiLevel> levels_;    ///< For each byte of the text.
  std::vector<Word> words_;
  /// Choosing a font takes as long as shaping, so each choice is kept: by grapheme, and for a blank
  /// one by the font before it.
  mutable std::map<std::pair<std::string, const Font*>, const Font*> chosen_fonts_;
};

}  // namespace letterstrings
