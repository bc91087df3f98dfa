#include "shape/enlarge.h"

#include <algorithm>

namespace letterstrings {
namespace {

/// Doubling by steps rounds off the corners that one straight blend would leave.
Image smoothly(Image image, Size size) {
  while (image.width() < size.width) {
    const Size next{std::min(2 * image.width(), size.width),
                    std::min(2 * image.height(), size.height)};
    image = resampled(image, image.box(), next);
  }
  return resized(image, image.box(), size);
}

/// Each channel is the one that `pick` keeps of a pixel's and its eight neighbours'.
template <typename Pick>
Image extremes(const Image& image, const Pick& pick) {
  Image result = image;
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      Color& kept = result.row(y)[x];
      const PixelBox near = image.box().clipped({x - 1, y - 1, x + 2, y + 2});
      for (int v = near.top; v < near.bottom; ++v) {
        for (int u = near.left; u < near.right; ++u) {
          const Color c = image.row(v)[u];
          kept = {pick(kept.r, c.r), pick(kept.g, c.g), pick(kept.b, c.b), pick(kept.a, c.a)};
        }
      }
    }
  }
  return result;
}

}  // namespace

Image enlarged_crisply(const Image& image, Size size) {
  const double steepness = std::min(0.5 * size.width / image.width(), 4.0);
  if (steepness <= 1) return resampled(image, image.box(), size);
  Image result = smoothly(image, size);
  const Image lows = smoothly(extremes(image, std::ranges::min), size);
  const Image highs = smoothly(extremes(image, std::ranges::max), size);
  // A value moves towards the nearer of the extremes round it. In a gradient it is half way, and
  // stays.
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      Color& pixel = result.row(y)[x];
      const auto sharpened = [&](std::uint8_t Color::*channel, double most) {
        const double low = lows.row(y)[x].*channel;
        const double high = highs.row(y)[x].*channel;
        const double value = mix((low + high) / 2, pixel.*channel, steepness);
        return static_cast<std::uint8_t>(
            round_to_int(std::min({std::max(value, low), high, most})));
      };
      const std::uint8_t alpha = sharpened(&Color::a, 255);
      pixel = {sharpened(&Color::r, alpha), sharpened(&Color::g, alpha),
               sharpened(&Color::b, alpha), alpha};
    }
  }
  return result;
}

}  // namespace letterstrings
