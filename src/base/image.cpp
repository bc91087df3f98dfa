#include "base/image.h"

#include <array>
#include <bit>

namespace letterstrings {

PixelBox painted_box(const Image& image) {
  PixelBox box{image.width(), image.height(), 0, 0};
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      if (image.row(y)[x].a == 0) continue;
      box = {std::min(box.left, x), std::min(box.top, y), std::max(box.right, x + 1), y + 1};
    }
  }
  return box;
}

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

void sample_row(const Image& image, double x, double step, double y, int count, Color* row) {
  // In 256ths of a pixel. Two channels share each 32 bits, and neither can carry into the other.
  const auto place = [](double at, int size) {
    return static_cast<int>(std::clamp(at - 0.5, 0.0, size - 1.0) * 256);
  };
  const auto blend = [](std::uint32_t a, std::uint32_t b, std::uint32_t share) {
    constexpr std::uint32_t kPair = 0x00ff00ff;
    const auto pair = [&](int shift) {
      return ((a >> shift & kPair) * (256 - share) + (b >> shift & kPair) * share + 0x00800080) >>
                 8 &
             kPair;
    };
    return pair(0) | pair(8) << 8;
  };
  const int v = place(y, image.height());
  const Color* above = image.row(v >> 8);
  const Color* below = image.row(std::min((v >> 8) + 1, image.height() - 1));
  const auto column = [&](int u) {
    return blend(std::bit_cast<std::uint32_t>(above[u]), std::bit_cast<std::uint32_t>(below[u]),
                 v & 255);
  };
  for (int i = 0; i < count; ++i) {
    const int u = place(x + step * i, image.width());
    row[i] = std::bit_cast<Color>(
        blend(column(u >> 8), column(std::min((u >> 8) + 1, image.width() - 1)), u & 255));
  }
}

Image resampled(const Image& image, const PixelBox& box, Size size) {
  if (size.width <= box.width()) return resized(image, box, size);
  Image result(size);
  const Vec2 step{double(box.width()) / size.width, double(box.height()) / size.height};
  for (int y = 0; y < size.height; ++y) {
    sample_row(image, box.left + step.x / 2, step.x, box.top + (y + 0.5) * step.y, size.width,
               result.row(y));
  }
  return result;
}

Image covering(const Image& image, Size size) {
  const Size kept = fitted(size, image.size());
  const int left = (image.width() - kept.width) / 2;
  const int top = (image.height() - kept.height) / 2;
  return resampled(image, {left, top, left + kept.width, top + kept.height}, size);
}

Size fitted(Size size, Size within) {
  const double scale = std::min(static_cast<double>(within.width) / size.width,
                                static_cast<double>(within.height) / size.height);
  return {std::max(1, round_to_int(size.width * scale)),
          std::max(1, round_to_int(size.height * scale))};
}

void for_each_region(Coverage unvisited, const std::function<void(const Region&)>& visit) {
  Region region;
  const auto take_run = [&](int x, int y) {
    std::uint8_t* row = unvisited.row(y);
    Region::Run run{y, x, x};
    while (run.left > 0 && row[run.left - 1] != 0) --run.left;
    while (run.right < unvisited.width() && row[run.right] != 0) ++run.right;
    std::fill(row + run.left, row + run.right, 0);
    region.runs.push_back(run);
    region.box = joined(region.box, {run.left, y, run.right, y + 1});
    region.area += run.right - run.left;
  };
  const auto take_runs_in = [&](const PixelBox& box) {
    for (int y = box.top; y < box.bottom; ++y) {
      for (int x = box.left; x < box.right; ++x) {
        if (unvisited.row(y)[x] != 0) take_run(x, y);
      }
    }
  };
  for (int y = 0; y < unvisited.height(); ++y) {
    for (int x = 0; x < unvisited.width(); ++x) {
      if (unvisited.row(y)[x] == 0) continue;
      region = {};
      take_run(x, y);
      // The list grows while it is read.
      for (std::size_t next = 0; next != region.runs.size(); ++next) {
        const Region::Run run = region.runs[next];
        take_runs_in(unvisited.box().clipped({run.left - 1, run.y - 1, run.right + 1, run.y + 2}));
      }
      visit(region);
    }
  }
}

}  // namespace letterstrings
