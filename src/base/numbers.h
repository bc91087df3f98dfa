#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

#include "base/error.h"

/// Reading the numbers and switches that users type. Nothing here depends on the locale.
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

}  // namespace letterstrings
