#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <string>
#include <vector>

#include "base/error.h"
#include "base/geometry.h"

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

constexpr Color opaque(Color c) { return {c.r, c.g, c.b, 255}; }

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

/// The WCAG ratio of `ink` laid over `background`: 1 for the same colour, 21 for black on white.
double contrast(Color ink, Color background);

std::string to_hex(Color color);

/// Björn Ottosson's Oklab, in which lightness can change while the hue looks the same.
struct Oklab {
  double lightness = 0;  ///< From 0 to 1.
  double a = 0;
  double b = 0;

  [[nodiscard]] double chroma() const;
};

/// Alpha is ignored.
Oklab to_oklab(Color color);

/// Opaque. A colour that sRGB lacks gives up chroma until it fits.
Color to_color(Oklab lab);

/// Opaque. Each channel is cut to its range, as browsers do.
Color clipped_color(const Oklab& lab);

/// The clipped colour of red, green and blue light, which runs from 0 to 1 within sRGB.
Color color_of_light(const std::array<double, 3>& rgb);

/// For letters that have no colour of their own.
inline constexpr Color kPlainDark = Color::from_hex(0x141310);
inline constexpr Color kPlainLight = Color::from_hex(0xf5f5f2);

/// The contrast below which a letter can hardly be seen.
inline constexpr double kFaintContrast = 1.35;

/// `color`, unless its contrast with `background` is under `least`. Then a grey becomes black or
/// white, and any other colour keeps its hue and changes its lightness until it is easy to read.
Color standing_out(Color color, Color background, double least);

/// `color`, made lighter or darker if need be, until its contrast with `background` is `least`.
Color lifted(Color color, Color background, double least);

/// In Oklab, where 0.02 is barely visible.
double color_distance(Color a, Color b);

/// A colour to mark something with: `wanted`, if there is one and it is plainly unlike all of
/// `others`; else white or black, whichever is more unlike them.
Color marker_color(std::optional<Color> wanted, std::initializer_list<Color> others);

/// How an area or a crowd of letters is coloured.
struct Paint {
  enum class Style { kFlat, kLinear, kRadial, kPalette, kImage };

  /// A radial gradient as CSS lays it.
  struct Rings {
    enum class Reach { kFarthestCorner, kFarthestSide, kClosestCorner, kClosestSide };

    bool circle = false;    ///< If false, an ellipse.
    Vec2 centre{0.5, 0.5};  ///< In shares of the area's sides, as are the radii.
    Reach reach = Reach::kFarthestCorner;
    std::optional<Vec2> radii;  ///< If set, these replace `reach`.

    friend bool operator==(const Rings&, const Rings&) = default;
  };

  /// A share of the way from one colour to the next.
  struct Between {
    std::size_t first = 0;
    double share = 0;
  };

  Style style = Style::kFlat;
  std::vector<Color> colors = {Color{}};  ///< Never empty.
  double degrees = 180;        ///< A linear gradient's angle, as in CSS: 180 runs downwards.
  bool to_corner = false;      ///< As CSS's "to top right": the angle stretches with the area.
  std::vector<double> stops;   ///< Where each colour lies, never decreasing; if empty, evenly.
  std::optional<Rings> rings;  ///< If none, a radial gradient is a light above the middle.
  bool is_syntax = false;      ///< A letter's `CodeRole` picks its colour from the palette.

  friend bool operator==(const Paint&, const Paint&) = default;
  [[nodiscard]] bool opaque() const;
  [[nodiscard]] bool is_gradient() const {
    return style == Style::kLinear || style == Style::kRadial;
  }
  /// The colour at `t`, from 0 to 1, along the stops.
  [[nodiscard]] Color at(double t) const;
  /// For a paint of several colours; `first` is never the last.
  [[nodiscard]] Between locate(double t) const;
};

}  // namespace letterstrings
