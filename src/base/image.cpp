#include "base/image.h"

#include <array>

namespace letterstrings {

Image resized(const Image& image, const PixelBox& box, Size size) {
  Image result(size);
  // Positions count in 1/size of a source pixel, so that every overlap is a whole number.
  const auto overlap = [](std::int64_t target, std::int64_t from, std::int64_t source,
                          std::int64_t to) {
    return std::min((target + 1) * from, (source + 1) * to) - std::max(target * from, source * to);
  };
  const std::int64_t width = box.width();
  const std::int64_t height = box.height();
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      std::array<std::int64_t, 4> sum{};
      for (std::int64_t v = y * height / size.height; v * size.height < (y + 1) * height; ++v) {
        const Color* row = image.row(box.top + static_cast<int>(v)) + box.left;
        const std::int64_t tall = overlap(y, height, v, size.height);
        for (std::int64_t u = x * width / size.width; u * size.width < (x + 1) * width; ++u) {
          const std::int64_t weight = tall * overlap(x, width, u, size.width);
          sum = {sum[0] + weight * row[u].r, sum[1] + weight * row[u].g, sum[2] + weight * row[u].b,
                 sum[3] + weight * row[u].a};
        }
      }
      const auto mean = [area = width * height](std::int64_t total) {
        return static_cast<std::uint8_t>((total + area / 2) / area);
      };
      result.row(y)[x] = {mean(sum[0]), mean(sum[1]), mean(sum[2]), mean(sum[3])};
    }
  }
  return result;
}

Size fitted(Size size, Size within) {
  const double scale = std::min(static_cast<double>(within.width) / size.width,
                                static_cast<double>(within.height) / size.height);
  return {std::max(1, round_to_int(size.width * scale)),
          std::max(1, round_to_int(size.height * scale))};
}

}  // namespace letterstrings
