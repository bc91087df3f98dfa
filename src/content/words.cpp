#include "content/words.h"

#include <algorithm>
#include <array>

#include "base/strings.h"
#include "text/unicode.h"

namespace letterstrings {

bool WordSet::has(std::string_view word) const {
  if (word.empty()) return false;
  const std::string sought = lower_case(word);
  for (std::size_t at = entries_.find(sought); at != std::string_view::npos;
       at = entries_.find(sought, at + 1)) {
    const std::string_view after = entries_.substr(at + sought.size());
    if ((at == 0 || entries_.substr(0, at).ends_with(", ")) &&
        (after.empty() || after.starts_with(", ")))
      return true;
  }
  return false;
}

bool WordSet::has_at(const std::vector<std::string>& words, std::size_t index) const {
  std::string phrase;
  for (std::size_t i = index; i < std::min(index + 3, words.size()); ++i) {
    phrase += (i == index ? "" : " ") + words[i];
    if (has(phrase)) return true;
  }
  return false;
}

bool WordSet::occurs_in(const std::vector<std::string>& words) const {
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (has_at(words, i)) return true;
  }
  return false;
}

std::vector<std::string> plain_words(std::string_view text) {
  const std::string small = std::ranges::all_of(text, is_ascii)
                                ? lower_case(text)
                                : caseless(replaced(std::string(text), "’", "'"));
  std::string spaced;
  for (std::string_view rest = small; !rest.empty();) {
    const std::string_view character = rest.substr(0, first_character_size(rest));
    rest.remove_prefix(character.size());
    spaced += character.size() == 1 || script_of(character) ? character : " ";
  }
  constexpr std::string_view kEdges = ".-'_*#~=+";
  std::vector<std::string> words;
  for (const std::string& word : split(spaced, " \t\n,;:!?()[]{}<>\"`/&|")) {
    const std::size_t first = word.find_first_not_of(kEdges);
    if (first != std::string::npos)
      words.push_back(word.substr(first, word.find_last_not_of(kEdges) + 1 - first));
  }
  return words;
}

bool is_acronym(std::string_view word) {
  return word.size() > 1 && std::ranges::all_of(word, is_capital);
}

bool is_rule(std::string_view line) {
  line = trimmed(line);
  return line.size() >= 3 && consists_of(line.substr(0, 1), "=-~^*+#\"'_") &&
         consists_of(line, line.substr(0, 1));
}

int indentation(std::string_view line) {
  int columns = 0;
  for (const char c : line.substr(0, line.find_first_not_of(" \t")))
    columns += c == '\t' ? 8 - columns % 8 : 1;
  return columns;
}

std::string_view without_bullet(std::string_view line) {
  constexpr std::array<std::string_view, 8> kBullets = {"-", "*", "+", "•", "·", "–", "**", "***"};
  line = trimmed(line);
  const std::size_t space = line.find_first_of(" \t");
  if (space > 4) return line;
  const std::string_view mark = line.substr(0, space);
  const bool is_number =
      consists_of(mark.substr(0, space - 1), kDigits) && consists_of(mark.substr(space - 1), ".)");
  return is_number || std::ranges::count(kBullets, mark) > 0 ? trimmed(line.substr(space)) : line;
}

bool has_bullet(std::string_view line) {
  return without_bullet(line).size() != trimmed(line).size();
}

}  // namespace letterstrings
