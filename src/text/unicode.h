#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// What ICU knows about text.
namespace letterstrings {

/// Walks UTF-8 text in pieces, without copying it.
class Segments {
 public:
  enum class Unit { kGrapheme, kUnbreakableWord };

  Segments(std::string_view text, Unit unit);
  Segments(const Segments&) = delete;
  Segments& operator=(const Segments&) = delete;
  ~Segments();

  std::optional<std::string_view> next();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Normalisation form C, so that composed and decomposed accents are alike.
std::string composed(std::string_view text);
std::u16string to_utf16(std::string_view text);

enum class GraphemeClass {
  kSpace,      ///< White space of any kind.
  kInvisible,  ///< Controls, byte-order marks, joiners and the like.
  kNarrow,
  kWide,  ///< Takes two columns in a terminal, as CJK does.
};

GraphemeClass classify(std::string_view grapheme);

/// Whether it is a space or invisible.
bool is_blank(std::string_view grapheme);

/// Whether it asks to be drawn as a picture, by itself or with a selector.
bool is_emoji(std::string_view grapheme);

/// The ISO 15924 code as a number; none for punctuation and digits, which every script shares.
std::optional<int> script_of(std::string_view grapheme);

/// For a message: `"é" (U+00E9)`.
std::string describe_grapheme(std::string_view grapheme);

enum class Direction { kLeftToRight, kRightToLeft };

struct DirectedRun {
  int start = 0;  ///< In UTF-16 units.
  int count = 0;
  Direction direction = Direction::kLeftToRight;
};

/// A line's runs from left to right, by the Unicode bidirectional algorithm.
std::vector<DirectedRun> visual_runs(std::u16string_view line);

/// The indices of a line's graphemes from left to right.
std::vector<int> visual_order(const std::vector<std::string>& graphemes);

}  // namespace letterstrings
