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
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const Paint::Between between = paint.locate(map.at({x + 0.5, y + 0.5}));
      const double threshold = dither_row(y)[x % kDitherPeriod] / 65536.0;
      const auto channel = [&](int i) {
        return static_cast<std::uint8_t>(
            mix(stops[between.first][i], stops[between.first + 1][i], between.share) + threshold);
      };
      image.row(y)[x] = {channel(0), channel(1), channel(2), channel(3)};
    }
  }
  return image;
}

const Color* ground_row(const Image& ground, int y) {
  return ground.row(ground.height() == 1 ? 0 : y);
}

void copy_ground(const Image& ground, Image& image, const PixelBox& box) {
  for (int y = box.top; y < box.bottom; ++y) {
    const Color* from = ground_row(ground, y);
    Color* to = image.row(y);
    // Runs are a few tiles long, so copies of a fixed size beat one library call.
    int x = box.left;
    for (; x + kTileSize <= box.right; x += kTileSize)
      std::memcpy(to + x, from + x, kTileSize * sizeof(Color));
    std::copy(from + x, from + box.right, to + x);
  }
}

}  // namespace

Backdrop::Backdrop(const std::vector<Paint>& paints, Size size) : size_(size) {
  for (const Paint& paint : paints) {
    grounds_.push_back(paint.is_gradient()
                           ? draw_gradient(paint, size)
                           : Image({size.width, 1}, premultiplied(paint.colors.front())));
  }
}

void Backdrop::restore(Image& image, const PixelBox& box) const {
  copy_ground(grounds_.front(), image, box);
}

void Backdrop::restore(Image& image, const PixelBox& box, const GroundItem& ground) const {
  std::vector<std::pair<const Image*, int>> parts;
  bool flat = true;
  for (std::size_t i = 0; i < ground.shares.size(); ++i) {
    if (ground.shares[i] == GroundItem::kWhole) return copy_ground(grounds_[i], image, box);
    if (ground.shares[i] == 0) continue;
    parts.emplace_back(&grounds_[i], ground.shares[i]);
    flat = flat && grounds_[i].height() == 1;
  }
  for (int y = box.top; y < box.bottom; ++y) {
    // A fading gradient needs noise of its own, or rounding would flatten it into bands.
    const std::int32_t* noise = dither_row(y + kDitherPeriod / 2);
    for (int x = box.left; x < box.right; ++x) {
      std::array<int, 4> sum{};
      sum.fill(flat ? GroundItem::kWhole / 2 : noise[x % kDitherPeriod]);
      for (const auto& [pixels, share] : parts) {
        const Color c = ground_row(*pixels, y)[x];
        sum = {sum[0] + c.r * share, sum[1] + c.g * share, sum[2] + c.b * share,
               sum[3] + c.a * share};
      }
      const auto channel = [&](int i) {
        return static_cast<std::uint8_t>(sum[i] / GroundItem::kWhole);
      };
      image.row(y)[x] = {channel(0), channel(1), channel(2), channel(3)};
    }
  }
}

}  // namespace letterstrings
