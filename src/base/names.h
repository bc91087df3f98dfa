#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"

/// Matching what users type to one of some names.
namespace letterstrings {

/// The name that `word` is probably a slip for.
std::optional<std::string> nearest_name(std::string_view word, std::span<const std::string> names);

/// `; did you mean "x"?` if a name is near; else the names, if they are few. With `advice`, they
/// are listed however many they are, and that follows them.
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

/// A copy of the row of `table` that the word names; refuses any other as an unknown `what`.
template <typename Table>
auto row_named(std::string_view word, const Table& table, std::string_view what,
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
