#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/error.h"

/// Reading the numbers, switches and names that users type. Nothing here depends on the locale.
namespace letterstrings {

/// A finite decimal number, and nothing else.
std::optional<double> to_number(std::string_view text);
/// true/false, yes/no, on/off or 1/0.
std::optional<bool> to_switch(std::string_view text);

double read_number(std::string_view text, double low, double high, std::string_view what,
                   const Place& place);
std::int64_t read_whole(std::string_view text, std::int64_t low, std::int64_t high,
                        std::string_view what, const Place& place);
/// `3-7`, or `3` for `3-3`: from 0 to `high`, and not backwards.
std::pair<std::int64_t, std::int64_t> read_range(std::string_view text, std::int64_t high,
                                                 std::string_view what, const Place& place);
double read_coordinate(std::string_view text, std::string_view what, const Place& place);

/// How many bytes must be added, dropped, changed or swapped to turn one text into the other.
std::size_t edit_distance(std::string_view a, std::string_view b);

/// The name that `word` is probably a slip for.
std::optional<std::string> nearest_name(std::string_view word, std::span<const std::string> names);

/// The end of a message: `; did you mean "x"?` if a name is near, or else the names if they are
/// few. With `advice`, even many names are listed, and the advice follows them.
std::string suggestion(std::string_view word, std::span<const std::string> names,
                       std::string_view advice = "");

/// Which of `names` the word is, in any letter case; refuses any other as an unknown `what`.
int choose(std::string_view word, std::span<const std::string> names, std::string_view what,
           const Place& place, std::string_view advice = "");

/// The `name` of each entry of a table.
template <typename Table>
std::vector<std::string> names_of(const Table& table) {
  std::vector<std::string> names;
  names.reserve(table.size());
  for (const auto& entry : table) names.emplace_back(entry.name);
  return names;
}

/// A row of a table that gives each value of an enumeration its name.
template <typename Enum>
struct Named {
  std::string_view name;
  Enum value;
};

/// The row of `table` that the word names; refuses any other as an unknown `what`.
template <typename Table>
const auto& row_named(std::string_view word, const Table& table, std::string_view what,
                      const Place& place) {
  return table[choose(word, names_of(table), what, place)];
}

template <typename Table, typename Enum>
const auto& row_of(const Table& table, Enum value) {
  const auto found =
      std::find_if(table.begin(), table.end(), [&](const auto& row) { return row.value == value; });
  require(found != table.end(), "every value has a row");
  return *found;
}

}  // namespace letterstrings
