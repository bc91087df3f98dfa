#include "base/sizes.h"

#include <array>

#include "base/limits.h"
#include "base/names.h"
#include "base/numbers.h"
#include "base/strings.h"

namespace letterstrings {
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

}  // namespace letterstrings
