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

}  // namespace letterstrings
