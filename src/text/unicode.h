#pragma once

#include <cstdint>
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
  enum class Unit { kGrapheme, kUnbreakableWord, kDictionaryWord };

  Segments(std::string_view text, Unit unit);
  Segments(const Segments&) = delete;
  Segments& operator=(const Segments&) = delete;
  ~Segments();

  std::optional<std::string_view> next();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Marks where a word may be broken. It shows as a hyphen only if the word is broken there.
inline constexpr std::string_view kSoftHyphen = "\u00ad";

/// Korean words have fewer syllables than this. A longer run is a text written without spaces.
inline constexpr int kLongestKoreanWord = 12;

/// The text in pieces that a line may end after, each with its white space. Korean words stay
/// whole.
std::vector<std::string_view> unbreakable_words(std::string_view text);

/// Where each word or sign starts, in bytes and in order. For a script that is written without
/// spaces, ICU's dictionary says.
std::vector<std::size_t> dictionary_word_starts(std::string_view text);

/// The text with "\n" for each of the breaks that UAX 14 makes mandatory: CRLF, CR, VT, FF, U+0085,
/// U+2028 and U+2029.
std::string with_plain_line_breaks(std::string text);

/// A pasted document as it looks: with plain line breaks and spaces, and no terminal codes.
std::string as_plain_text(std::string_view text);

/// Normalisation form C, so that composed and decomposed accents are alike.
std::string composed(std::string_view text);

/// A form in which texts are equal if they differ only in letter case or in how accents are stored.
std::string caseless(std::string_view text);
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

/// Whether it holds its neighbours on one line, as a no-break space does.
bool forbids_break(std::string_view grapheme);

bool is_hangul(std::string_view grapheme);

/// Whether it asks to be drawn as a picture, by itself or with a selector.
bool is_emoji(std::string_view grapheme);

/// The emoji with this name in Unicode, in any letter case; empty if there is none.
std::string emoji_named(const std::string& name);

/// The ISO 15924 code as a number; none for punctuation and digits, which every script shares.
std::optional<int> script_of(std::string_view grapheme);

/// For a message: `"é" (U+00E9)`.
std::string describe_grapheme(std::string_view grapheme);

enum class Direction { kLeftToRight, kRightToLeft };

/// How deeply text is nested in changes of direction, by the Unicode bidirectional algorithm.
using BidiLevel = std::uint8_t;

inline Direction direction_of(BidiLevel level) {
  return level % 2 == 0 ? Direction::kLeftToRight : Direction::kRightToLeft;
}

/// Levels depend on the whole paragraph, so they are found before it is broken into lines.
struct ParagraphLevels {
  BidiLevel base = 0;  ///< The paragraph's own, which its first letter decides.
  std::vector<BidiLevel> of_byte;
};

ParagraphLevels bidi_levels(std::string_view paragraph);

/// The grapheme that stands for this one in right-to-left text, as ")" does for "(". Most stand for
/// themselves.
std::string mirror_of(std::string_view grapheme);

/// The indices of a line's parts from left to right, given the level of each.
std::vector<int> visual_order(const std::vector<BidiLevel>& levels);

}  // namespace letterstrings
