// Breaks text into lines as Knuth and Plass do, by the shortest path through the places where a
// line may end. Fewer lines always win. Among settings with as many, a line costs the square of its
// distance from the mean length, as a share of that length, plus the cost of the place where it
// ends. Two lines that split 65:35 cost 0.18, and at 70:30 they cost 0.32, which gives the scale
// for the costs of places below. Only breaks within one line's width are tried, so the time grows
// with the number of pieces times the number in a line.

#include "text/line_breaks.h"

#include <algorithm>
#include <array>
#include <limits>

#include "base/strings.h"
#include "text/unicode.h"

namespace letterstrings {
namespace {

template <std::size_t Count>
bool ends_in_any(std::string_view text, const std::array<std::string_view, Count>& endings) {
  return std::ranges::any_of(endings, [&](std::string_view each) { return text.ends_with(each); });
}

std::string_view last_word(std::string_view text) {
  text = trimmed(text);
  return text.substr(text.rfind(' ') + 1);
}

/// Such as "3", "v2.0", "$10,000" or "40%", but not "Ed25519".
bool is_number(std::string_view word) {
  if (word.ends_with('%')) word.remove_suffix(1);
  if (word.empty() || !is_digit(word.back())) return false;
  const std::string_view sign = word.substr(0, word.find_first_of(kDigits));
  return sign.empty() || sign == "v" ||
         (sign.size() == first_character_size(sign) && !script_of(sign));
}

}  // namespace

bool is_divider(std::string_view word) {
  constexpr auto kDividers = std::to_array<std::string_view>({"·", "•", "∙", "‧", "|", "・"});
  return std::ranges::count(kDividers, trimmed(word)) > 0;
}

bool leans_forward(std::string_view text) {
  constexpr auto kSigns = std::to_array<std::string_view>({"-", "–", "—", "/", "×", "+", "→"});
  const std::string_view word = last_word(text);
  const bool is_inside_flag = word.starts_with("--") && text.ends_with('-');
  return is_inside_flag || is_number(word) || is_divider(word) ||
         std::ranges::count(kSigns, word) > 0;
}

double break_cost(std::string_view before, std::string_view after) {
  constexpr auto kStops =
      std::to_array<std::string_view>({".", "!", "?", ":", "…", "。", "！", "？", "：", "؟", "।"});
  constexpr auto kPauses = std::to_array<std::string_view>({",", ";", "，", "、", "；", "،", "؛"});
  constexpr auto kTitles =
      std::to_array<std::string_view>({"Dr.", "Mr.", "Mrs.", "Ms.", "St.", "vs."});
  const std::string_view word = last_word(before);
  if (is_divider(word)) return -0.6;
  if (std::ranges::count(kTitles, word) > 0) return 0.3;
  if (ends_in_any(word, kStops)) return -0.45;
  if (ends_in_any(word, kPauses)) return -0.3;
  if (!before.empty() && !before.ends_with(' '))
    return word.ends_with('-') || word.ends_with('/') ? 0.15 : 0;
  // A number often ends a name, as in "Jelly 3.0".
  if (!after.empty() && is_number(after.substr(0, after.find(' ')))) return 0.25;
  // In most languages, a word this short is an article or a preposition, and starts a phrase.
  return word.size() <= 2 || word == "the" ? 0.05 : 0;
}

int count_lines(std::span<const LinePiece> pieces, double width) {
  int lines = 0;
  double used = 0;
  bool full = true;
  for (const LinePiece& piece : pieces) {
    if (full || used + piece.last_advance > width) {
      ++lines;
      used = 0;
    }
    used += piece.advance;
    full = piece.ends_line;
  }
  return lines;
}

namespace {

/// Appends the ends of one paragraph's lines, counted from `offset`.
void break_paragraph(std::span<const LinePiece> pieces, double width, std::size_t offset,
                     std::vector<std::size_t>& ends) {
  struct Way {
    int lines = std::numeric_limits<int>::max();
    double cost = 0;
    std::size_t line_start = 0;
  };
  double total = 1e-9;
  for (const LinePiece& piece : pieces) total += piece.advance;
  const double mean = total / count_lines(pieces, width);
  std::vector<Way> best(pieces.size() + 1);  // To each place between pieces.
  best.front().lines = 0;
  for (std::size_t start = 0; start < pieces.size(); ++start) {
    double used = 0;
    for (std::size_t last = start; last < pieces.size(); used += pieces[last++].advance) {
      const double length = used + pieces[last].last_advance;
      if (length > width && last > start) break;
      const double stray = length / mean - 1;
      const Way way{best[start].lines + 1,
                    best[start].cost + stray * stray + pieces[last].break_cost, start};
      Way& known = best[last + 1];
      if (std::pair(way.lines, way.cost) < std::pair(known.lines, known.cost)) known = way;
    }
  }
  const auto first = std::ssize(ends);
  for (std::size_t end = pieces.size(); end > 0; end = best[end].line_start)
    ends.push_back(offset + end);
  std::reverse(ends.begin() + first, ends.end());
}

}  // namespace

std::vector<std::size_t> break_lines(std::span<const LinePiece> pieces, double width) {
  std::vector<std::size_t> ends;
  for (std::size_t start = 0, end = 1; end <= pieces.size(); ++end) {
    if (!pieces[end - 1].ends_line && end < pieces.size()) continue;
    break_paragraph(pieces.subspan(start, end - start), width, start, ends);
    start = end;
  }
  return ends;
}

}  // namespace letterstrings
