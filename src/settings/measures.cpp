#include "settings/measures.h"

#include <algorithm>
#include <array>

#include "base/limits.h"
#include "base/strings.h"
#include "base/typed.h"

namespace letterstrings {
namespace {

constexpr auto kMillisecondsIn = std::to_array<Named<int>>({
    {"ms", 1},
    {"msec", 1},
    {"millisecond", 1},
    {"s", 1000},
    {"sec", 1000},
    {"second", 1000},
    {"m", 60'000},
    {"min", 60'000},
    {"minute", 60'000},
    {"h", 3'600'000},
    {"hr", 3'600'000},
    {"hour", 3'600'000},
});

std::optional<int> milliseconds_in(std::string_view unit) {
  for (const auto& [name, milliseconds] : kMillisecondsIn) {
    if (unit == name || (name.size() > 2 && unit == std::string(name) + 's')) return milliseconds;
  }
  return std::nullopt;
}

/// Minutes and seconds, or hours too, with colons between.
std::optional<double> from_clock(std::string_view text) {
  const std::vector<std::string> fields = split(text, ":");
  if (fields.size() > 3 || std::ranges::count(text, ':') + 1 != std::ssize(fields))
    return std::nullopt;
  double seconds = 0;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const std::optional<double> count = to_number(fields[i]);
    if (!count || *count < 0 || (i > 0 && *count >= 60)) return std::nullopt;
    seconds = seconds * 60 + *count;
  }
  return seconds;
}

/// Counts of ever smaller units. A last one with no unit is seconds, if minutes came before it.
std::optional<double> from_units(std::string_view text) {
  constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyz";
  double seconds = 0;
  for (int last_unit = INT32_MAX; !text.empty();) {
    const std::size_t unit_start = std::min(text.find_first_of("hms"), text.size());
    const std::size_t end = std::min(text.find_first_not_of(kLetters, unit_start), text.size());
    const std::optional<double> count = to_number(text.substr(0, unit_start));
    const std::optional<int> unit =
        unit_start == end && last_unit == 60'000
            ? 1000
            : milliseconds_in(text.substr(unit_start, end - unit_start));
    if (!count || *count < 0 || !unit || *unit >= last_unit) return std::nullopt;
    seconds += *unit == 1 ? *count / 1000 : *count * (*unit / 1000.0);
    last_unit = *unit;
    text.remove_prefix(end);
  }
  return seconds;
}

}  // namespace

std::optional<double> to_time(std::string_view text) {
  if (const std::optional<double> plain = to_number(text)) return plain;
  const std::string typed = replaced(lower_case(trimmed(text)), "\u2212", "-");
  const bool negative = typed.starts_with('-');
  const std::string_view size = std::string_view(typed).substr(negative ? 1 : 0);
  if (size.empty()) return std::nullopt;
  const std::optional<double> seconds =
      size.find(':') == std::string_view::npos ? from_units(size) : from_clock(size);
  return seconds && negative ? 0 - *seconds : seconds;
}

bool is_time_unit(std::string_view word) { return milliseconds_in(lower_case(word)).has_value(); }

double read_seconds(std::string_view text, double low, std::string_view what, const Place& place) {
  const std::optional<double> seconds = to_time(text);
  if (!seconds) {
    refuse(place, "{} must be a time such as 2.5s, 600ms, 1m30s or 01:30, not {}", what,
           in_quotes(text));
  }
  if (*seconds < low || *seconds > limits::kSeconds) {
    refuse(place, "{} is {}; the limit is {} s to one hour ({} s)", what, trimmed(text), low,
           limits::kSeconds);
  }
  return *seconds;
}

namespace {

constexpr auto kNamedSizes =
    std::to_array<Named<Size>>({{"4k", {3840, 2160}}, {"8k", {7680, 4320}}});

/// Most codecs need even sides.
double even(double side) { return 2 * std::floor(side / 2 + 0.5); }

/// Larger numbers are pixels, as FFmpeg's users write them.
std::optional<Vec2> from_proportions(const std::string& text) {
  constexpr double kMostShare = 100;
  constexpr double kShorterSide = 1080;
  const std::vector<std::string> sides = split(text, ":");
  if (sides.size() != 2) return std::nullopt;
  const Vec2 shares{to_number(sides[0]).value_or(0), to_number(sides[1]).value_or(0)};
  const double least = std::min(shares.x, shares.y);
  if (least < 0.01 || least > kMostShare) return std::nullopt;
  return Vec2{even(kShorterSide * shares.x / least), even(kShorterSide * shares.y / least)};
}

std::optional<Vec2> from_lines(const std::string& text) {
  const std::optional<double> lines =
      text.ends_with('p') ? to_number(text.substr(0, text.size() - 1)) : std::nullopt;
  return lines ? std::optional(Vec2{even(*lines * 16 / 9), *lines}) : std::nullopt;
}

}  // namespace

Size read_size(std::string_view text, std::string_view what, const Place& place) {
  const std::string typed = replaced(replaced(lower_case(trimmed(text)), "px", ""), "×", "x");
  for (const auto& [name, size] : kNamedSizes) {
    if (typed == name) return size;
  }
  std::vector<std::string> sides = split(typed, "x*:, ");
  for (const std::optional<Vec2>& implied : {from_proportions(typed), from_lines(typed)}) {
    if (implied) sides = {fmt::format("{}", implied->x), fmt::format("{}", implied->y)};
  }
  if (sides.size() != 2) {
    refuse(
        place,
        "{} must be a width and a height such as 1080x1350, or else like 1080p, 4k or 16:9, not {}",
        what, in_quotes(text));
  }
  const auto side = [&](const std::string& digits) {
    return static_cast<int>(
        read_whole(digits, 1, limits::kPixelsPerSide, fmt::format("a side of {}", what), place));
  };
  return {side(sides[0]), side(sides[1])};
}

void check_version(std::string_view stated, const Place& place) {
  const auto version = read_whole(stated, 1, 1'000'000, "the version", place);
  if (version <= kFormatVersion) return;
  refuse(
      place,
      "this is a version {} file, and this release reads up to version {}; upgrade letterstrings",
      version, kFormatVersion);
}

}  // namespace letterstrings
