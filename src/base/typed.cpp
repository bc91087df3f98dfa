#include "base/typed.h"

#include <charconv>
#include <cmath>
#include <numeric>

#include "base/limits.h"
#include "base/strings.h"

namespace letterstrings {

std::optional<double> to_number(std::string_view text) {
  constexpr std::string_view kMinusSign = "\u2212";
  text = trimmed(text);
  double sign = 1;
  for (const std::string_view mark : {std::string_view("+"), std::string_view("-"), kMinusSign}) {
    if (!text.starts_with(mark)) continue;
    text.remove_prefix(mark.size());
    sign = mark == "+" ? 1 : -1;
    break;
  }
  if (text.empty() || text.front() == '-') return std::nullopt;
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) {
    return std::nullopt;
  }
  return sign * value + 0.0;  // Adding zero turns -0 into 0.
}

std::optional<bool> to_switch(std::string_view text) {
  const std::string word = lower_case(trimmed(text));
  if (word == "true" || word == "yes" || word == "on" || to_number(word) == 1.0) return true;
  if (word == "false" || word == "no" || word == "off" || to_number(word) == 0.0) return false;
  return std::nullopt;
}

double read_number(std::string_view text, double low, double high, std::string_view what,
                   const Place& place) {
  const std::optional<double> value = to_number(text);
  if (!value) {
    const bool has_comma = text.find(',') != std::string_view::npos;
    refuse(place, "{} must be a finite number, not {}{}", what, in_quotes(text),
           has_comma ? "; write it with a decimal point and no grouping" : "");
  }
  if (*value < low || *value > high) {
    refuse(place, "{} is {}; the limit is {} to {}", what, trimmed(text), low, high);
  }
  return *value;
}

std::int64_t read_whole(std::string_view text, std::int64_t low, std::int64_t high,
                        std::string_view what, const Place& place) {
  const std::optional<double> value = to_number(text);
  if (!value || *value != std::floor(*value)) {
    refuse(place, "{} must be a whole number, not {}", what, in_quotes(text));
  }
  return static_cast<std::int64_t>(
      read_number(text, static_cast<double>(low), static_cast<double>(high), what, place));
}

std::pair<std::int64_t, std::int64_t> read_range(std::string_view text, std::int64_t high,
                                                 std::string_view what, const Place& place) {
  const std::size_t dash = text.find('-', 1);
  const std::int64_t first = read_whole(text.substr(0, dash), 0, high, what, place);
  const std::int64_t last = dash == std::string_view::npos
                                ? first
                                : read_whole(text.substr(dash + 1), 0, high, what, place);
  if (last < first) refuse(place, "the range {} runs backwards; write {}-{}", text, last, first);
  return {first, last};
}

double read_coordinate(std::string_view text, std::string_view what, const Place& place) {
  return read_number(text, -limits::kCoordinate, limits::kCoordinate, what, place);
}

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
