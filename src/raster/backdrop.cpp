#include "raster/backdrop.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "base/dither.h"
#include "base/frame.h"

namespace letterstrings {
namespace {

using Channels = std::array<double, 4>;

Channels premultiplied_channels(Color c) {
  const double alpha = c.a / 255.0;
  return {c.r * alpha, c.g * alpha, c.b * alpha, static_cast<double>(c.a)};
}

Image draw_gradient(const Paint& paint, Size size) {
  Image image(size);
  const GradientMap map(paint, {0, 0, double(size.width), double(size.height)});
  std::vector<Channels> stops(paint.colors.size());
  std::transform(paint.colors.begin(), paint.colors.end(), stops.begin(), premultiplied_channels);
  const int spans = static_cast<int>(stops.size()) - 1;
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const double along = map.at({x + 0.5, y + 0.5}) * spans;
      const int span = std::min(static_cast<int>(along), spans - 1);
      const double threshold = dither_row(y)[x % kDitherPeriod] / 65536.0;
      const auto channel = [&](int i) {
        return static_cast<std::uint8_t>(mix(stops[span][i], stops[span + 1][i], along - span) +
                                         threshold);
      };
      image.row(y)[x] = {channel(0), channel(1), channel(2), channel(3)};
    }
  }
  return image;
}

}  // namespace

Backdrop::Backdrop(const Paint& paint, Size size)
    : size_(size),
      pixels_(paint.is_gradient() ? draw_gradient(paint, size)
                                  : Image({size.width, 1}, premultiplied(paint.colors.front()))) {}

void Backdrop::restore(Image& image, const PixelBox& box) const {
  for (int y = box.top; y < box.bottom; ++y) {
    const Color* from = pixels_.row(pixels_.height() == 1 ? 0 : y);
    Color* to = image.row(y);
    // Runs are a few tiles long, so copies of a fixed size beat one library call.
    int x = box.left;
    for (; x + kTileSize <= box.right; x += kTileSize)
      std::memcpy(to + x, from + x, kTileSize * sizeof(Color));
    std::copy(from + x, from + box.right, to + x);
  }
}

}  // namespace letterstrings
