#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/strings.h"

/// The means of the readers' tables: sets of words, and texts taken as words.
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

/// Whether the line is a row of one punctuation mark, such as the underline of a heading.
bool is_rule(std::string_view line);

/// The columns of white space that start the line. A tab goes to the next multiple of eight.
int indentation(std::string_view line);

/// What follows the line's bullet or number, if it has one, and else the whole line; trimmed.
std::string_view without_bullet(std::string_view line);
bool has_bullet(std::string_view line);

}  // namespace letterstrings
