#include "encode/yuv.h"

namespace letterstrings {
namespace {

using bt709::Weights;

struct Sum {
  int r = 0;
  int g = 0;
  int b = 0;
  int a = 0;

  Sum& operator+=(Color c) { return *this = {r + c.r, g + c.g, b + c.b, a + c.a}; }
};

constexpr int kRoundToNearest = 32768;

/// From the sum of four pixels' channels, to `bits` bits. `threshold` is in 1/65536 of a level.
int convert(const Weights& weights, const Sum& four, int bits = 8,
            int threshold = kRoundToNearest) {
  return (weights.r * four.r + weights.g * four.g + weights.b * four.b + (weights.offset << 18) +
          (threshold << (10 - bits))) >>
         (26 - bits);
}

Sum times_four(Color c) { return {4 * c.r, 4 * c.g, 4 * c.b, 4 * c.a}; }

int threshold_at(const YuvPlanes& planes, int x, int y) {
  return planes.dither ? yuv_dither_row(y)[x % kDitherPeriod] : kRoundToNearest;
}

void put(const YuvPlanes& planes, int plane, int x, int y, int value) {
  planes.data[plane][std::ptrdiff_t{y} * planes.stride[plane] + x] =
      static_cast<std::uint8_t>(value);
}

/// Calls `block` with the sum of each 2 x 2 block, and then `pixel` with each of its pixels. At an
/// odd edge, the last row or column counts twice.
template <typename Block, typename Pixel>
void for_each_block(const Image& image, const PixelBox& box, const Block& block,
                    const Pixel& pixel) {
  for (int y = box.top; y < box.bottom; y += 2) {
    for (int x = box.left; x < box.right; x += 2) {
      const std::array<int, 2> xs = {x, std::min(x + 1, box.right - 1)};
      const std::array<int, 2> ys = {y, std::min(y + 1, box.bottom - 1)};
      Sum sum;
      for (int i = 0; i < 4; ++i) sum += image.row(ys[i / 2])[xs[i % 2]];
      const Sum color = block(sum);
      for (int i = 0; i < 4; ++i) pixel(xs[i % 2], ys[i / 2], color);
    }
  }
}

void put_chroma(const YuvPlanes& planes, int x, int y, const Sum& block) {
  if ((x | y) % 2 != 0) return;
  const int threshold = threshold_at(planes, x / 2, y / 2);
  put(planes, 1, x / 2, y / 2, convert(bt709::kU, block, 8, threshold));
  put(planes, 2, x / 2, y / 2, convert(bt709::kV, block, 8, threshold));
}

}  // namespace

void to_yuv420_plain(const Image& image, const PixelBox& box, const YuvPlanes& planes) {
  for_each_block(
      image, box, [](const Sum& sum) { return sum; },
      [&](int x, int y, const Sum& block) {
        put(planes, 0, x, y,
            convert(bt709::kY, times_four(image.row(y)[x]), 8, threshold_at(planes, x, y)));
        put_chroma(planes, x, y, block);
      });
}

void to_yuva420(const Image& image, const PixelBox& box, Color matte, const YuvPlanes& planes) {
  // Dividing by the block's alpha weights its colours by how much each shows.
  const auto visible_color = [&](const Sum& sum) {
    if (sum.a == 0) return times_four(matte);
    return Sum{1020 * sum.r / sum.a, 1020 * sum.g / sum.a, 1020 * sum.b / sum.a, sum.a};
  };
  for_each_block(image, box, visible_color, [&](int x, int y, const Sum& block) {
    const Color color = image.row(y)[x];
    put(planes, 0, x, y, convert(bt709::kY, color.a == 0 ? block : times_four(straight(color))));
    put(planes, 3, x, y, color.a);
    put_chroma(planes, x, y, block);
  });
}

void to_yuva444_10bit(const Image& image, const PixelBox& box, Color matte,
                      const YuvPlanes& planes) {
  for (int y = box.top; y < box.bottom; ++y) {
    for (int x = box.left; x < box.right; ++x) {
      const Color color = image.row(y)[x];
      const Sum four = times_four(color.a == 0 ? matte : straight(color));
      const std::array<int, 4> values = {convert(bt709::kY, four, 10), convert(bt709::kU, four, 10),
                                         convert(bt709::kV, four, 10), color.a << 2 | color.a >> 6};
      for (int plane = 0; plane < 4; ++plane) {
        put(planes, plane, 2 * x, y, values[plane] & 255);
        put(planes, plane, 2 * x + 1, y, values[plane] >> 8);
      }
    }
  }
}

}  // namespace letterstrings
