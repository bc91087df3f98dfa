// Resamples with Lanczos's filter of three lobes, sinc(x) sinc(x / 3), first across and then down.
// In shrinking, the filter is widened by the ratio, so that it also removes what the result is too
// coarse to hold. Each pixel's weights are whole numbers that add up to exactly one, which keeps
// flat colours and makes the result the same on every machine. An image that is many times too
// large is first averaged down to three times the size, which costs no sharpness that could be
// seen.

#include "raster/lanczos.h"

#include <algorithm>
#include <numeric>

#include "base/portable_math.h"

namespace letterstrings {
namespace {

constexpr int kWeightBits = 14;

/// The pixels of a line that make one of the result's.
struct Taps {
  int first = 0;
  std::vector<std::int32_t> weights;
};

std::vector<Taps> taps_for(int from, int to) {
  constexpr double kLobes = 3;
  const auto sinc = [](double x) {
    return std::abs(x) < 1e-9 ? 1 : portable::sin(portable::kPi * x) / (portable::kPi * x);
  };
  const double ratio = double(from) / to;
  const double widening = std::max(ratio, 1.0);
  std::vector<Taps> all(to);
  for (int i = 0; i < to; ++i) {
    const double centre = (i + 0.5) * ratio;
    auto& [first, weights] = all[i];
    first = std::max(0, round_to_int(centre - kLobes * widening));
    std::vector<double> exact;
    for (int at = first; at < std::min(from, round_to_int(centre + kLobes * widening)); ++at) {
      const double x = (at + 0.5 - centre) / widening;
      exact.push_back(sinc(x) * sinc(x / kLobes));
    }
    const double sum = std::accumulate(exact.begin(), exact.end(), 0.0);
    for (const double each : exact)
      weights.push_back(round_to_int(each / sum * (1 << kWeightBits)));
    *std::ranges::max_element(weights) +=
        (1 << kWeightBits) - std::accumulate(weights.begin(), weights.end(), 0);
  }
  return all;
}

/// Resamples the image's columns, and returns them as rows. Doing so twice resamples both sides.
Image resampled_down_and_turned(const Image& image, int height) {
  Image result({height, image.width()});
  std::vector<std::int32_t> sums(sizeof(Color) * image.width());
  int y = 0;
  for (const auto& [first, weights] : taps_for(image.height(), height)) {
    std::ranges::fill(sums, 1 << (kWeightBits - 1));
    for (int i = 0; i < std::ssize(weights); ++i) {
      const auto* row = reinterpret_cast<const std::uint8_t*>(image.row(first + i));
      std::transform(sums.begin(), sums.end(), row, sums.begin(),
                     [weight = weights[i]](std::int32_t sum, std::uint8_t level) {
                       return sum + weight * level;
                     });
    }
    for (int x = 0; x < image.width(); ++x) {
      const auto level = [&](int channel, int most) {
        return static_cast<std::uint8_t>(std::clamp(sums[4 * x + channel] >> kWeightBits, 0, most));
      };
      const std::uint8_t alpha = level(3, 255);
      result.row(x)[y] = {level(0, alpha), level(1, alpha), level(2, alpha), alpha};
    }
    ++y;
  }
  return result;
}

}  // namespace

Image resampled_sharply(const Image& image, Size size) {
  constexpr int kMostRatio = 3;
  if (image.width() > 2 * kMostRatio * size.width && image.height() > 2 * kMostRatio * size.height)
    return resampled_sharply(
        resized(image, image.box(), {kMostRatio * size.width, kMostRatio * size.height}), size);
  return resampled_down_and_turned(resampled_down_and_turned(image, size.height), size.width);
}

}  // namespace letterstrings
