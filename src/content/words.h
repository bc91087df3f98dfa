#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/strings.h"

/// What the readers of changelogs and of names share: sets of words, and tests of words and lines.
namespace letterstrings {

/// A table of lower-case words or phrases, written with a comma and a space between them.
class WordSet {
 public:
  explicit constexpr WordSet(std::string_view entries) : entries_(entries) {}

  /// Whether `word` is an entry, in any letter case.
  [[nodiscard]] bool has(std::string_view word) const;
  /// Whether an entry of up to three words starts at `words[index]`.
  [[nodiscard]] bool has_at(const std::vector<std::string>& words, std::size_t index) const;
  /// Whether an entry of up to three words occurs anywhere in `words`.
  [[nodiscard]] bool occurs_in(const std::vector<std::string>& words) const;

 private:
  std::string_view entries_;
};

/// The words of a text in lower case, without the punctuation and emoji around them.
std::vector<std::string> plain_words(std::string_view text);

/// Whether the text is not empty, and has only characters of `allowed`.
inline bool consists_of(std::string_view text, std::string_view allowed) {
  return !text.empty() && text.find_first_not_of(allowed) == std::string_view::npos;
}

/// The digits of a commit's hash.
inline constexpr std::string_view kHashDigits = "0123456789abcdef";

/// The small words within a person's name, as in "Bo van Dam".
inline constexpr WordSet kNameParticles(
    "van, von, de, der, den, da, di, del, la, le, dos, bin, al");

/// Whether the word starts with a capital, or with a letter beyond ASCII, whose case is not
/// checked.
inline bool starts_like_name(std::string_view word) {
  return !word.empty() && (is_capital(word.front()) || !is_ascii(word.front()));
}

/// Whether the word is two or more capitals, and nothing else.
bool is_acronym(std::string_view word);

/// Whether the line is a row of one punctuation mark, such as the underline of a heading.
bool is_rule(std::string_view line);

/// The columns of white space that start the line. A tab goes to the next multiple of eight.
int indentation(std::string_view line);

/// What follows the line's bullet or number, if it has one, and else the whole line; trimmed.
std::string_view without_bullet(std::string_view line);
bool has_bullet(std::string_view line);

}  // namespace letterstrings
