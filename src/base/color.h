#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>

#include "base/error.h"

namespace letterstrings {

/// sRGB with straight alpha, except in a frame, where it is premultiplied.
struct alignas(4) Color {
  std::uint8_t r = 0;
  std::uint8_t g = 0;
  std::uint8_t b = 0;
  std::uint8_t a = 0;

  static constexpr Color from_hex(std::uint32_t rgb) {
    return {static_cast<std::uint8_t>(rgb >> 16), static_cast<std::uint8_t>(rgb >> 8),
            static_cast<std::uint8_t>(rgb), 255};
  }
  friend constexpr bool operator==(Color, Color) = default;
};

/// x / 255, rounded, for x up to 255 * 255.
constexpr std::uint8_t divide_by_255(int x) {
  return static_cast<std::uint8_t>((x + 128 + ((x + 128) >> 8)) >> 8);
}

constexpr Color premultiplied(Color c) {
  return {divide_by_255(c.r * c.a), divide_by_255(c.g * c.a), divide_by_255(c.b * c.a), c.a};
}

/// Undoes `premultiplied`.
constexpr Color straight(Color c) {
  if (c.a == 0 || c.a == 255) return c;
  const auto channel = [&](int value) {
    return static_cast<std::uint8_t>(value >= c.a ? 255 : (value * 255 + c.a / 2) / c.a);
  };
  return {channel(c.r), channel(c.g), channel(c.b), c.a};
}

/// Lightness from 0 to 255.
constexpr int luma(Color c) { return (54 * c.r + 183 * c.g + 19 * c.b) >> 8; }

/// The largest difference in any one of red, green and blue.
inline int color_difference(Color a, Color b) {
  return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
}

/// Channel by channel. A colour that is wholly clear has no hue to pass on.
Color mix(Color from, Color to, double t);
/// As CSS mixes a gradient's colours: each counts by its opacity.
Color mix_premultiplied(Color from, Color to, double t);
Color faded(Color color, double opacity);

/// The WCAG ratio of `ink` laid over `ground`: 1 for the same colour, 21 for black on white.
double contrast(Color ink, Color ground);

std::string to_hex(Color color);

}  // namespace letterstrings
