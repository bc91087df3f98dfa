#pragma once

#include <optional>
#include <string_view>

#include "base/error.h"
#include "base/geometry.h"

/// Times, sizes and the file format's version, as users type them.
namespace letterstrings {

/// The number of the format in which scenes and drag files are written. Every earlier one reads
/// alike.
inline constexpr int kFormatVersion = 3;
/// Refuses a file that states a later version.
void check_version(std::string_view stated, const Place& place);

/// `2.5`, `600ms`, `10 sec`, `1m30s`, `01:30` or `0:01:30.5`.
std::optional<double> to_time(std::string_view text);

/// Whether the word is one such as `ms`, `sec` or `minutes`, in any letter case.
bool is_time_unit(std::string_view word);

/// A time from `low` to the limit of one hour.
double read_seconds(std::string_view text, double low, std::string_view what, const Place& place);

/// A picture's size as users type it: `1200x630`, `1920*1080px`, `720p`, `4k` or `16:9`.
Size read_size(std::string_view text, std::string_view what, const Place& place);

}  // namespace letterstrings
