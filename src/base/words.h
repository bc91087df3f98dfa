#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"

/// Reading and quoting what users type. Nothing here depends on the locale.
namespace letterstrings {

/// Without white space at either end, no-break spaces included.
std::string_view trimmed(std::string_view text);
std::string lower_case(std::string_view text);
std::string replaced(std::string text, std::string_view from, std::string_view to);

/// The trimmed parts between separators; empty ones are dropped.
std::vector<std::string> split(std::string_view text, std::string_view separators);
std::string joined(std::span<const std::string> parts, std::string_view separator);

/// In double quotes for a message: control characters escaped, and cut if long.
std::string in_quotes(std::string_view text);

/// "1 frame", "2 frames".
std::string counted(std::int64_t count, std::string_view noun);

/// The name that `word` is probably a slip for.
std::optional<std::string> nearest_name(std::string_view word, std::span<const std::string> names);

/// `; did you mean "x"?` if a name is near; else the names, if they are few.
std::string suggestion(std::string_view word, std::span<const std::string> names);

/// Which of `names` the word is, in any letter case; refuses any other as an unknown `what`.
int choose(std::string_view word, std::span<const std::string> names, std::string_view what,
           const Place& place);

/// The `name` of each entry of a table.
template <typename Table>
std::vector<std::string> names_of(const Table& table) {
  std::vector<std::string> names;
  names.reserve(table.size());
  for (const auto& entry : table) names.emplace_back(entry.name);
  return names;
}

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
/// `2.5`, `2.5s` or `600ms`, in seconds: from `low` to the limit of one hour.
double read_seconds(std::string_view text, double low, std::string_view what, const Place& place);

}  // namespace letterstrings
