// Resamples with Lanczos's filter of three lobes, sinc(x) sinc(x / 3), first down and then across.
// In shrinking, the filter is widened by the ratio, so that it also removes what the result is too
// coarse to hold. The result is made in strips of 16 rows. After the pass downwards a strip is
// turned on its side, so that the pass across is a weighted sum of whole vectors too. A video's
// planes become colours only at the result's size. Every sum is taken in the same order at any
// width of vector, which makes the pixels the same on every machine.

#include "raster/lanczos.h"

#include <algorithm>
#include <numeric>

#include "base/portable_math.h"

// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/lanczos.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace letterstrings::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr std::ptrdiff_t kStripRows = 16;
using Floats = hn::CappedTag<float, kStripRows>;
using Integers = hn::Rebind<std::int32_t, Floats>;

template <typename Sample>
HWY_INLINE hn::Vec<Floats> levels_at(const Sample* samples) {
  if constexpr (std::is_same_v<Sample, float>) {
    return hn::LoadU(Floats(), samples);
  } else {
    return hn::ConvertTo(
        Floats(), hn::PromoteTo(Integers(), hn::LoadU(hn::Rebind<Sample, Floats>(), samples)));
  }
}

/// The weighted sum of some lines of `count` samples, which start `stride` samples apart.
template <typename Sample>
HWY_INLINE void weigh_lines(const Sample* lines, std::ptrdiff_t stride,
                            const std::vector<float>& weights, std::ptrdiff_t count, float* sums) {
  const auto lanes = static_cast<std::ptrdiff_t>(hn::Lanes(Floats()));
  const auto add = [](hn::Vec<Floats>& sum, float weight, const Sample* samples) HWY_ATTR {
    sum = hn::Add(sum, hn::Mul(hn::Set(Floats(), weight), levels_at(samples)));
  };
  std::ptrdiff_t x = 0;
  // Two sums at once, since each addition has to wait for the one before it.
  for (; x + 2 * lanes <= count; x += 2 * lanes) {
    auto left = hn::Zero(Floats());
    auto right = left;
    for (std::ptrdiff_t at = x; const float weight : weights) {
      add(left, weight, lines + at);
      add(right, weight, lines + at + lanes);
      at += stride;
    }
    hn::StoreU(left, Floats(), sums + x);
    hn::StoreU(right, Floats(), sums + x + lanes);
  }
  for (; x < count; ++x) {
    sums[x] = 0;
    for (std::ptrdiff_t i = 0; i < std::ssize(weights); ++i)
      sums[x] += weights[i] * static_cast<float>(lines[x + i * stride]);
  }
}

/// Fills `strip` with the result's rows from `top`, resampled downwards and turned on their side.
void turn_strip(const Resampler::Filter& filter, SampleRows plane, int top,
                std::vector<float>& rows, std::vector<float>& strip) {
  const std::ptrdiff_t count = std::ptrdiff_t{filter.columns.count} * filter.layout.channels;
  const std::ptrdiff_t left = std::ptrdiff_t{filter.columns.first} * filter.layout.channels;
  // An odd number of cache lines, so that the rows do not all fall on the same few.
  const std::ptrdiff_t stride =
      (count + kStripRows) / (2 * kStripRows) * 2 * kStripRows + kStripRows;
  rows.resize(std::max<std::size_t>(rows.size(), stride * kStripRows));
  strip.resize(count * kStripRows);
  for (std::ptrdiff_t row = 0; row < kStripRows && top + row < std::ssize(filter.down); ++row) {
    const auto& [first, weights] = filter.down[top + row];
    const std::uint8_t* line = plane.first + first * plane.stride;
    if (filter.layout.is_wide) {
      weigh_lines(reinterpret_cast<const std::uint16_t*>(line) + left, plane.stride / 2, weights,
                  count, &rows[row * stride]);
    } else {
      weigh_lines(line + left, plane.stride, weights, count, &rows[row * stride]);
    }
  }
  const float* HWY_RESTRICT from = rows.data();
  float* HWY_RESTRICT to = strip.data();
  for (std::ptrdiff_t x = 0; x < count; ++x) {
    for (std::ptrdiff_t row = 0; row < kStripRows; ++row)
      to[x * kStripRows + row] = from[row * stride + x];
  }
}

/// Makes pixels of one column of a strip, whose four channels follow each other.
HWY_INLINE void to_pixels(const float* channels, const ColorMatrix& matrix, Color* pixels) {
  const Floats tag;
  for (std::ptrdiff_t row = 0; row < kStripRows; row += std::ptrdiff_t(hn::Lanes(tag))) {
    const auto channel = [&](std::ptrdiff_t i)
                             HWY_ATTR { return hn::LoadU(tag, channels + i * kStripRows + row); };
    const auto level = [&](hn::Vec<Floats> exact, hn::Vec<Integers> most) HWY_ATTR {
      const auto whole = hn::ConvertTo(Integers(), hn::Add(exact, hn::Set(tag, 0.5F)));
      return hn::Min(hn::Max(whole, hn::Zero(Integers())), most);
    };
    const auto alpha = level(channel(3), hn::Set(Integers(), 255));
    auto packed = alpha;
    for (int color = 2; color >= 0; --color) {
      auto sum = hn::Set(tag, matrix[color][3]);
      for (int i = 0; i < 3; ++i)
        sum = hn::Add(sum, hn::Mul(hn::Set(tag, matrix[color][i]), channel(i)));
      packed = hn::Or(hn::ShiftLeft<8>(packed), level(sum, alpha));
    }
    hn::StoreU(packed, Integers(), reinterpret_cast<std::int32_t*>(pixels + row));
  }
}

void resample_strips(std::span<const Resampler::Filter> filters, std::span<const SampleRows> planes,
                     const ColorMatrix& matrix, Image& result) {
  std::vector<float> rows;
  std::vector<std::vector<float>> strips(filters.size());
  std::array<float, 4 * kStripRows> channels{};
  channels.fill(255);  // Alpha stays so if no plane has it.
  Image turned({kStripRows, result.width()});
  for (int top = 0; top < result.height(); top += kStripRows) {
    for (std::size_t i = 0; i < filters.size(); ++i)
      turn_strip(filters[i], planes[i], top, rows, strips[i]);
    for (int x = 0; x < result.width(); ++x) {
      float* next = channels.data();
      for (std::size_t i = 0; i < filters.size(); ++i) {
        const std::ptrdiff_t count = filters[i].layout.channels * kStripRows;
        const auto& [first, weights] = filters[i].across[x];
        weigh_lines(&strips[i][first * count], count, weights, count, next);
        next += count;
      }
      to_pixels(channels.data(), matrix, turned.row(x));
    }
    const Color* from = turned.row(0);
    for (int row = 0; row < kStripRows && top + row < result.height(); ++row) {
      Color* to = result.row(top + row);
      for (std::ptrdiff_t x = 0, width = result.width(); x < width; ++x)
        to[x] = from[x * kStripRows + row];
    }
  }
}

}  // namespace letterstrings::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace letterstrings {
namespace {

/// For `count` pixels that cover the part from `start` to `end` of a line of `pixels`.
std::vector<Resampler::Taps> taps_for(int pixels, double start, double end, int count) {
  constexpr double kLobes = 3;
  const auto sinc = [](double x) {
    return std::abs(x) < 1e-9 ? 1 : portable::sin(portable::kPi * x) / (portable::kPi * x);
  };
  const double ratio = (end - start) / count;
  const double widening = std::max(ratio, 1.0);
  std::vector<Resampler::Taps> all(count);
  for (int i = 0; i < count; ++i) {
    const double centre = std::clamp(start + (i + 0.5) * ratio, 0.5, pixels - 0.5);
    auto& [first, weights] = all[i];
    first = std::max(0, round_to_int(centre - kLobes * widening));
    std::vector<double> exact;
    for (int at = first; at < std::min(pixels, round_to_int(centre + kLobes * widening)); ++at) {
      const double x = (at + 0.5 - centre) / widening;
      exact.push_back(sinc(x) * sinc(x / kLobes));
    }
    const double sum = std::accumulate(exact.begin(), exact.end(), 0.0);
    for (const double each : exact) weights.push_back(static_cast<float>(each / sum));
  }
  return all;
}

}  // namespace

HWY_EXPORT(resample_strips);

Resampler::Resampler(std::span<const SampleLayout> planes, const ColorMatrix& matrix, Size size)
    : matrix_(matrix), size_(size) {
  for (const SampleLayout& plane : planes) {
    const auto [left, top, right, bottom] = plane.window;
    Filter& filter = filters_.emplace_back(
        Filter{.layout = plane,
               .across = taps_for(plane.size.width, left, right, size.width),
               .down = taps_for(plane.size.height, top, bottom, size.height)});
    const int first = filter.across.front().first;
    const Taps& last = filter.across.back();
    filter.columns = {first, last.first + static_cast<int>(last.weights.size()) - first};
    for (Taps& taps : filter.across) taps.first -= first;
  }
}

Image Resampler::operator()(std::span<const SampleRows> planes) const {
  Image result(size_);
  HWY_DYNAMIC_DISPATCH(resample_strips)(filters_, planes, matrix_, result);
  return result;
}

Image resampled_sharply(const Image& image, const Rect& window, Size size) {
  constexpr ColorMatrix kUnchanged = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
  const SampleLayout layout{image.size(), window, sizeof(Color)};
  const SampleRows rows{reinterpret_cast<const std::uint8_t*>(image.row(0)),
                        std::ptrdiff_t{image.width()} * layout.channels};
  return Resampler({&layout, 1}, kUnchanged, size)({&rows, 1});
}

}  // namespace letterstrings
#endif
