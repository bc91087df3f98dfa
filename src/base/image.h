#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "base/color.h"
#include "base/geometry.h"
#include "base/platform.h"

namespace letterstrings {

/// Vector code may read, and write back unchanged, this many pixels past the end of a row.
inline constexpr int kRowSlack = 16;

/// Rows of pixels with no gap between them.
template <typename Pixel>
class Plane {
 public:
  Plane() = default;
  explicit Plane(Size size, Pixel fill = {}) : size_(size) {
    const std::size_t count = static_cast<std::size_t>(size.width) * size.height + kRowSlack;
    pixels_.reserve(count);
    platform::ask_for_large_pages(pixels_.data(), count * sizeof(Pixel));
    pixels_.assign(count, fill);
  }

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] int width() const { return size_.width; }
  [[nodiscard]] int height() const { return size_.height; }
  [[nodiscard]] PixelBox box() const { return {0, 0, size_.width, size_.height}; }
  [[nodiscard]] Pixel* row(int y) { return pixels_.data() + std::ptrdiff_t{y} * size_.width; }
  [[nodiscard]] const Pixel* row(int y) const {
    return pixels_.data() + std::ptrdiff_t{y} * size_.width;
  }

 private:
  Size size_;
  std::vector<Pixel> pixels_;
};

using Image = Plane<Color>;  ///< Premultiplied.
using Coverage = Plane<std::uint8_t>;

/// The least box that holds every pixel that is not clear; empty if there is none.
PixelBox painted_box(const Image& image);

/// The part of `image` in `box`, averaged down (or repeated up) to `size`.
Image resized(const Image& image, const PixelBox& box, Size size);

/// Like `resized`, but blended between pixels where it is enlarged.
Image resampled(const Image& image, const PixelBox& box, Size size);

/// As much of the image as has the proportions of `size`, at that size. That is its middle, unless
/// what is in focus lies elsewhere.
Image covering(const Image& image, Size size);

/// How far `at` is past the centre of the first of `size` pixels, in 256ths of a pixel. It is
/// clamped to the centres of the first and the last.
inline int sample_place(double at, int size) {
  return static_cast<int>(std::clamp(at - 0.5, 0.0, size - 1.0) * 256);
}

/// Fills `count` pixels with the image's colour, blended between its pixels, along a row: from `x`
/// in steps of `step`. Pixel centres lie at halves, and beyond the edges the nearest pixel counts.
void sample_row(const Image& image, double x, double step, double y, int count, Color* row);

/// The largest size with the proportions of `size` that fits `within`; at least a pixel.
Size fitted(Size size, Size within);

/// Pixels that are joined to each other.
struct Region {
  struct Run {
    int y = 0;
    int left = 0;
    int right = 0;  ///< One past the last pixel.
  };
  std::vector<Run> runs;
  PixelBox box;
  std::int64_t area = 0;  ///< In pixels.
};

/// Visits each region of the pixels that are not zero. Pixels that meet at a corner are joined.
void for_each_region(Coverage unvisited, const std::function<void(const Region&)>& visit);

template <typename Visit>
void for_each_pixel(const Region& region, const Visit& visit) {
  for (const Region::Run& run : region.runs) {
    for (int x = run.left; x < run.right; ++x) visit(x, run.y);
  }
}

/// Frames are redrawn in squares of this many pixels. Even, so that tiles align with chroma blocks.
inline constexpr int kTileSize = 16;

/// A buffer that holds one picture after another.
struct Frame {
  Image image;
  /// Rows of whole tiles, cut at the picture's edge, that cover all that differs from the picture
  /// held before.
  std::vector<PixelBox> changed;
};

/// A picture behind a whole clip.
struct BackdropPicture {
  std::shared_ptr<const Image> pixels;  ///< At the clip's size; null for none.
  bool is_video = false;                ///< The pixels are then only one of its frames.
  double dim = 0;                       ///< How far the background's paint is mixed into it.
  // The dimming thins out where nothing has to be read.
  double dimmed_from_top = 0;  ///< It thins above this share of the picture's height.
  double dimmed_to_right = 1;  ///< It thins to the right of this share of the width.
};

/// The crisp picture that a shape's letters stand for.
struct Artwork {
  Image pixels;
  /// The parts that have colours of their own; the rest has only an outline.
  std::vector<PixelBox> pictured;
  Rect box;            ///< On the stage.
  bool whole = false;  ///< It is all of a picture, such as a photograph, and has no parts.
  Rect second{};       ///< On the stage, round the second of two shapes; else empty.
  Rect sign{};         ///< On the stage, round what stands between two shapes; else empty.

  [[nodiscard]] bool is_pictured(int x, int y) const {
    return std::ranges::any_of(pictured, [&](const PixelBox& part) { return part.contains(x, y); });
  }
};

}  // namespace letterstrings
