#pragma once

#include <array>

#include "base/color.h"

namespace letterstrings {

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

/// The same from red, green and blue light, which runs from 0 to 1 within sRGB.
Color color_of_light(const std::array<double, 3>& rgb);

/// For letters that have no colour of their own.
inline constexpr Color kPlainDark = Color::from_hex(0x141310);
inline constexpr Color kPlainLight = Color::from_hex(0xf5f5f2);

/// The contrast below which a letter can hardly be seen.
inline constexpr double kFaintContrast = 1.35;

/// `color`, unless its contrast with `ground` is under `least`. Then a grey becomes black or white,
/// and any other colour keeps its hue and changes its lightness until it is easy to read.
Color standing_out(Color color, Color ground, double least);

}  // namespace letterstrings
