#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/code_colors.h"
#include "base/error.h"
#include "text/font_list.h"

namespace letterstrings {

/// One grapheme, ready to draw.
struct Letter {
  std::string text;
  GlyphShape shape;    ///< In ems, with its box centred on the origin.
  double advance = 0;  ///< In ems.
  bool wide = false;   ///< Needs two cells.
  std::optional<CodeRole> role{};

  /// The factor on its width in a place of `max_advance` ems. A proportional font's widest letters
  /// are condensed, or they would overlap their neighbours.
  [[nodiscard]] double narrowing(double max_advance) const {
    return advance > max_advance ? max_advance / advance : 1;
  }
};

/// The letters that a scene uses, each under a number.
class Alphabet {
 public:
  static constexpr int kNothing = 0;  ///< A place that carries no letter.
  static constexpr int kSpace = 1;
  static constexpr int kLineBreak = -1;
  static constexpr int kNoBreakSpace = -2;
  static constexpr int kWordBreak = -3;  ///< A soft hyphen.

  /// `kCollapsed` and `kLines` are for text that wraps, and also give `kNoBreakSpace` and
  /// `kWordBreak`.
  enum class Spaces {
    kDropped,
    kCollapsed,  ///< One for each run of white space between letters.
    kKept,
    kLines,  ///< Kept, but for those that end a line; and a line break is `kLineBreak`.
  };

  explicit Alphabet(FontList fonts);

  /// The numbers of the first `most` letters of `text`. Those that no font has are skipped. If
  /// there are `roles`, one for each byte, a letter has a number for each role that it plays.
  std::vector<int> spell(std::string_view text, Spaces spaces, int most, const Place& place,
                         std::span<const CodeRole> roles = {});
  /// The levels of a paragraph's letters, one for each, and the paragraph's own level.
  [[nodiscard]] std::pair<std::vector<BidiLevel>, BidiLevel> levels_of(
      std::span<const int> paragraph) const;
  /// The letter to draw at a level: in right-to-left text, its mirror image if a font has one.
  int facing(int number, BidiLevel level);
  /// A paragraph in the order of reading, with each letter `facing` its way.
  std::vector<int> facing(std::vector<int> paragraph);
  /// A row as it stands from left to right, with each letter `facing` its way.
  std::vector<int> in_visual_order(const std::vector<int>& row,
                                   const std::vector<BidiLevel>& levels);
  /// For a row that is a whole paragraph.
  std::vector<int> in_visual_order(const std::vector<int>& row) {
    return in_visual_order(row, levels_of(row).first);
  }
  void warn_of_missing(Diagnostics& diagnostics) const;

  /// The letter to show at a `kWordBreak`.
  [[nodiscard]] int hyphen() const { return hyphen_; }

  /// The number of a glyph that was shaped in a line of text, and is centred on its origin.
  int number_of(const GlyphShape& glyph, std::string_view text);
  [[nodiscard]] const std::vector<Letter>& letters() const { return letters_; }

 private:
  int number_of(std::string_view grapheme);
  int add(const std::string& grapheme);
  int in_role(int number, CodeRole role);
  [[nodiscard]] std::string missing_list() const;

  FontList fonts_;
  std::vector<Letter> letters_;
  std::map<std::string, int, std::less<>> numbers_;
  std::vector<std::string> missing_;
  std::map<std::pair<const void*, std::string>, int> shaped_numbers_;
  std::map<std::pair<int, CodeRole>, int> role_numbers_;
  int hyphen_ = kNothing;
};

}  // namespace letterstrings
