#pragma once

#include <cstdint>
#include <span>

#include "base/image.h"

namespace letterstrings {

/// One pixel of `color`, at `coverage` of 255, over the premultiplied pixel `beneath`. This defines
/// blending.
constexpr Color blended(Color beneath, Color color, int coverage) {
  const int alpha = divide_by_255(coverage * color.a);
  const int rest = 255 - alpha;
  return {divide_by_255(color.r * alpha + beneath.r * rest),
          divide_by_255(color.g * alpha + beneath.g * rest),
          divide_by_255(color.b * alpha + beneath.b * rest),
          divide_by_255(255 * alpha + beneath.a * rest)};
}

/// `blended` over a box, in vector code. `coverage` is the box's top left value, and has
/// `kRowSlack` readable bytes after its last.
void blend_box(Image& image, const PixelBox& box, const std::uint8_t* coverage, int stride,
               Color color);

/// A premultiplied `pixel`, at `opacity` of 255, over the premultiplied pixel `beneath`.
constexpr Color overlaid(Color beneath, Color pixel, int opacity) {
  const int rest = 255 - divide_by_255(pixel.a * opacity);
  const auto channel = [&](int above, int below) {
    return static_cast<std::uint8_t>(divide_by_255(above * opacity) + divide_by_255(below * rest));
  };
  return {channel(pixel.r, beneath.r), channel(pixel.g, beneath.g), channel(pixel.b, beneath.b),
          channel(pixel.a, beneath.a)};
}

/// `overlaid` over a box, in vector code. `pixels` is the box's top left one, in a `Plane`.
void blend_picture(Image& image, const PixelBox& box, const Color* pixels, int stride, int opacity);

/// `blend_picture` through a mask, which is given as for `blend_box`.
void blend_cutout(Image& image, const PixelBox& box, const Color* pixels, int stride, int opacity,
                  const std::uint8_t* coverage, int coverage_stride);

/// `sample_row` in vector code, for the left of `image` from its row `top`: a row for each place
/// `down` the picture, and a pixel for each place `across` it, as `sample_place` gives them.
/// Neither may be empty, and `across` never falls.
void sample_picture(const Image& picture, std::span<const int> across, std::span<const int> down,
                    Image& image, int top = 0);

/// Evenly spaced places in a picture, in 65,536ths of a pixel from its first pixel's centre. They
/// are whole numbers, so any part of the line has the very places that all of it has.
struct SampleLine {
  /// In pixels, whose centres lie at halves.
  SampleLine(Vec2 first, Vec2 step);

  std::int64_t x;
  std::int64_t y;
  std::int64_t step_x;
  std::int64_t step_y;
};

/// The picture's colour at the line's place number `index`, blended between four pixels. Beyond the
/// edges the nearest pixel counts. This defines `sample_line`.
Color sampled(const Image& picture, const SampleLine& line, int index);
/// `sampled` from `first` up to `end`, in vector code. `row` has `kRowSlack` spare pixels.
void sample_line(const Image& picture, const SampleLine& line, int first, int end, Color* row);

/// From one premultiplied pixel to another, `share` out of 255 of the way.
constexpr Color crossfaded(Color from, Color to, int share) {
  const auto channel = [&](int before, int after) {
    return divide_by_255(before * (255 - share) + after * share);
  };
  return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b),
          channel(from.a, to.a)};
}

}  // namespace letterstrings
