#include "base/names.h"

#include <numeric>

#include "base/strings.h"

namespace letterstrings {
namespace {

/// Insertions, deletions, changes and swaps of neighbours that turn one word into the other.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  std::vector<std::size_t> above = row;
  std::vector<std::size_t> two_above = row;
  for (std::size_t i = 1; i <= a.size(); ++i) {
    two_above.swap(above);
    above.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] != b[j - 1])});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], two_above[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::optional<std::string> nearest_name(std::string_view word, std::span<const std::string> names) {
  const std::string typed = lower_case(word.substr(0, 64));
  std::size_t least = std::clamp<std::size_t>(typed.size() / 3, 1, 3) + 1;
  std::optional<std::string> nearest;
  for (const std::string& name : names) {
    if (const std::size_t edits = edit_distance(typed, name); edits < least) {
      least = edits;
      nearest = name;
    }
  }
  return nearest;
}

std::string suggestion(std::string_view word, std::span<const std::string> names,
                       std::string_view advice) {
  if (const auto nearest = nearest_name(word, names)) {
    return fmt::format("; did you mean \"{}\"?", *nearest);
  }
  if (!advice.empty()) return fmt::format("; use one of {}; {}", joined(names, ", "), advice);
  return names.size() <= 12 ? "; use one of " + joined(names, ", ") : "";
}

int choose(std::string_view word, std::span<const std::string> names, std::string_view what,
           const Place& place, std::string_view advice) {
  const auto found = std::find(names.begin(), names.end(), lower_case(trimmed(word)));
  if (found == names.end()) {
    refuse(place, "unknown {} {}{}", what, in_quotes(word), suggestion(word, names, advice));
  }
  return static_cast<int>(found - names.begin());
}

}  // namespace letterstrings
