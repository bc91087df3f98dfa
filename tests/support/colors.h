#pragma once

#include <algorithm>
#include <cmath>

#include "base/color.h"
#include "base/geometry.h"
#include "support/workspace.h"

/// Measuring the colours of a decoded picture.
namespace letterstrings::test {

using Pixel = std::array<int, 4>;

/// A drawing on a page of 100 by 100.
inline std::string svg_of(const std::string& drawing) {
  return "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100' width='400' height='400'>" +
         drawing + "</svg>";
}

inline double luma(const Pixel& c) { return 0.2126 * c[0] + 0.7152 * c[1] + 0.0722 * c[2]; }

/// In degrees, as in HSV.
inline double hue(const Pixel& c) {
  const double angle = std::atan2(std::sqrt(3.0) * (c[1] - c[2]), 2 * c[0] - c[1] - c[2]);
  return std::fmod(angle * 180 / M_PI + 360, 360);
}

/// The greatest difference in red, green or blue.
inline int levels_apart(const Pixel& a, const Pixel& b) {
  return std::max({std::abs(a[0] - b[0]), std::abs(a[1] - b[1]), std::abs(a[2] - b[2])});
}

inline std::vector<Pixel> pixels_in(const Picture& picture, const Rect& box) {
  std::vector<Pixel> pixels;
  for (int y = int(box.top); y < int(box.bottom); ++y) {
    for (int x = int(box.left); x < int(box.right); ++x) pixels.push_back(picture.at(x, y));
  }
  return pixels;
}

/// The pixel in a box that is least like the picture's top left one: a letter's full ink.
inline Pixel strongest(const Picture& picture, const Rect& box) {
  const double ground = luma(picture.at(0, 0));
  return std::ranges::max(pixels_in(picture, box), {},
                          [&](const Pixel& c) { return std::abs(luma(c) - ground); });
}

/// The box round the pixels that are within a few levels of a colour.
inline Rect box_of_color(const Picture& picture, const Pixel& color, int levels = 40) {
  Rect box;
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      if (levels_apart(picture.at(x, y), color) <= levels) box.include({x + 0.5, y + 0.5});
    }
  }
  return box;
}

inline Color color_of(const Pixel& c) {
  return {std::uint8_t(c[0]), std::uint8_t(c[1]), std::uint8_t(c[2]), std::uint8_t(c[3])};
}

/// What a box looks like from far away.
inline Pixel mean_in(const Picture& picture, const Rect& box) {
  const std::vector<Pixel> pixels = pixels_in(picture, box);
  Pixel sum{};
  for (const Pixel& pixel : pixels) {
    for (int channel = 0; channel < 4; ++channel) sum[channel] += pixel[channel];
  }
  for (int& level : sum) level = round_to_int(level / double(pixels.size()));
  return sum;
}

/// The box round all that is drawn on a clear background.
inline Rect box_of_ink(const Picture& picture) {
  Rect box;
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      if (picture.at(x, y)[3] > 100) box.include({x + 0.5, y + 0.5});
    }
  }
  return box;
}

}  // namespace letterstrings::test
