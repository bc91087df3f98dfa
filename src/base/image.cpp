#include "base/image.h"

#include <array>
#include <bit>
#include <cmath>
#include <ranges>
#include <span>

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

namespace {

/// How the pixels of one side share out those of another. Lengths count in 1/`to` of a source
/// pixel, so that every overlap is a whole number, and those of a target pixel add up to `from`.
struct Overlaps {
  struct Part {
    int source = 0;
    std::int32_t length = 0;
  };

  Overlaps(std::int64_t from, std::int64_t to) {
    for (std::int64_t target = 0; target < to; ++target) {
      for (std::int64_t source = target * from / to; source * to < (target + 1) * from; ++source) {
        const std::int64_t length =
            std::min((target + 1) * from, (source + 1) * to) - std::max(target * from, source * to);
        parts.push_back({static_cast<int>(source), static_cast<std::int32_t>(length)});
      }
      starts.push_back(parts.size());
    }
  }

  [[nodiscard]] std::span<const Part> of(int target) const {
    return {&parts[starts[target]], starts[target + 1] - starts[target]};
  }

  std::vector<Part> parts;
  std::vector<std::size_t> starts = {0};
};

}  // namespace

Image resized(const Image& image, const PixelBox& box, Size size) {
  Image result(size);
  const Overlaps across(box.width(), size.width);
  const Overlaps down(box.height(), size.height);
  // A double holds every sum exactly, and divides more quickly.
  const double area = static_cast<double>(box.width()) * box.height();
  const double half = std::floor(area / 2);
  // Each channel of each source column, summed down the rows under one target row.
  std::vector<std::int32_t> columns(sizeof(Color) * box.width());
  for (int y = 0; y < size.height; ++y) {
    std::ranges::fill(columns, 0);
    for (const auto [v, tall] : down.of(y)) {
      const auto* row = reinterpret_cast<const std::uint8_t*>(image.row(box.top + v) + box.left);
      std::transform(
          columns.begin(), columns.end(), row, columns.begin(),
          [tall = tall](std::int32_t sum, std::uint8_t level) { return sum + level * tall; });
    }
    Color* row = result.row(y);
    for (int x = 0; x < size.width; ++x) {
      std::array sums = {half, half, half, half};
      for (const auto [u, wide] : across.of(x)) {
        for (int i = 0; i < 4; ++i) sums[i] += static_cast<double>(columns[4 * u + i]) * wide;
      }
      const auto mean = [&](int i) { return static_cast<std::uint8_t>(sums[i] / area); };
      row[x] = {mean(0), mean(1), mean(2), mean(3)};
    }
  }
  return result;
}

void sample_row(const Image& image, double x, double step, double y, int count, Color* row) {
  // Two channels share each 32 bits, and neither can carry into the other.
  const auto blend = [](std::uint32_t a, std::uint32_t b, std::uint32_t share) {
    constexpr std::uint32_t kPair = 0x00ff00ff;
    const auto pair = [&](int shift) {
      return ((a >> shift & kPair) * (256 - share) + (b >> shift & kPair) * share + 0x00800080) >>
                 8 &
             kPair;
    };
    return pair(0) | pair(8) << 8;
  };
  const int v = sample_place(y, image.height());
  const Color* above = image.row(v >> 8);
  const Color* below = image.row(std::min((v >> 8) + 1, image.height() - 1));
  const auto column = [&](int u) {
    return blend(std::bit_cast<std::uint32_t>(above[u]), std::bit_cast<std::uint32_t>(below[u]),
                 v & 255);
  };
  for (int i = 0; i < count; ++i) {
    const int u = sample_place(x + step * i, image.width());
    const int left = u >> 8;
    const int right = std::min(left + 1, image.width() - 1);
    // Most of a logo or a word is flat.
    const auto bits = [](Color color) { return std::bit_cast<std::uint32_t>(color); };
    const bool is_flat = bits(above[left]) == bits(above[right]) &&
                         bits(above[left]) == bits(below[left]) &&
                         bits(above[left]) == bits(below[right]);
    row[i] =
        is_flat ? above[left] : std::bit_cast<Color>(blend(column(left), column(right), u & 255));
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

namespace {

/// Where to start a window that keeps `kept` of a picture's columns, or of its rows, as a share of
/// the way that it can move. What is in focus has the sharpest edges, so it centres on those. It
/// stays in the middle unless that would lose much of them.
double best_window(const Image& image, bool across, double kept) {
  constexpr int kLines = 256;
  constexpr double kLeastGain = 1.3;
  const Image small = resized(image, image.box(), {kLines, kLines});
  const auto tone = [&](int line, int along) {
    return luma(across ? small.row(along)[line] : small.row(line)[along]);
  };
  std::array<double, kLines> sharpness{};
  for (int line = 1; line < kLines; ++line) {
    for (int along = 1; along < kLines; ++along) {
      // This is 0 in a smooth gradient, and along a straight line such as a horizon or a border.
      const int twist = tone(line, along) - tone(line - 1, along) - tone(line, along - 1) +
                        tone(line - 1, along - 1);
      sharpness[line] += std::abs(twist * twist * twist);
    }
  }
  const int width = std::clamp(round_to_int(kept * kLines), 1, kLines - 1);
  const auto merit = [&](int first) {
    double sum = 1e4;  // More than a picture's noise comes to.
    for (int i = 0; i < width; ++i)
      sum += sharpness[first + i] * std::min(i + 1, width - i) / width;
    return sum;
  };
  const int travel = kLines - width;
  const int best = std::ranges::max(std::views::iota(0, travel + 1), {}, merit);
  return merit(best) > kLeastGain * merit(travel / 2) ? double(best) / travel : 0.5;
}

}  // namespace

Image covering(const Image& image, Size size) {
  const Size kept = fitted(size, image.size());
  const auto start = [&](bool across, int window, int whole) {
    return window == whole ? 0
                           : static_cast<int>((whole - window) *
                                              best_window(image, across, double(window) / whole));
  };
  const int left = start(true, kept.width, image.width());
  const int top = start(false, kept.height, image.height());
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
