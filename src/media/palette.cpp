#include "media/palette.h"

#include <algorithm>
#include <array>
#include <bit>
#include <span>

#include "base/random.h"

namespace letterstrings {
namespace {

struct Shade {
  std::array<int, 3> rgb{};
  std::int64_t count = 0;
  /// The root of the count, so that a vast background does not starve the letters' edges.
  [[nodiscard]] double weight() const { return std::sqrt(static_cast<double>(count)); }
};

struct Cluster {
  std::span<Shade> shades;
  std::array<double, 3> mean{};
  std::array<double, 3> scatter{};  ///< Weighted sums of squared distances from the mean.
  double weight = 0;

  explicit Cluster(std::span<Shade> members) : shades(members) {
    for (const Shade& shade : shades) weight += shade.weight();
    for (int c = 0; c < 3; ++c) {
      for (const Shade& shade : shades) mean[c] += shade.weight() * shade.rgb[c] / weight;
      for (const Shade& shade : shades) {
        scatter[c] += shade.weight() * (shade.rgb[c] - mean[c]) * (shade.rgb[c] - mean[c]);
      }
    }
  }

  [[nodiscard]] double error() const {
    return shades.size() < 2 ? 0 : scatter[0] + scatter[1] + scatter[2];
  }

  [[nodiscard]] Color color() const {
    std::array<double, 3> rgb = mean;
    std::int64_t total = 0;
    for (const Shade& shade : shades) total += shade.count;
    for (const Shade& shade : shades) {
      if (3 * shade.count > total) std::copy(shade.rgb.begin(), shade.rgb.end(), rgb.begin());
      if (2 * shade.count > total) break;
    }
    const auto level = [&](int c) { return static_cast<std::uint8_t>(round_to_int(rgb[c])); };
    return {level(0), level(1), level(2), 255};
  }
};

Color solid(Color pixel) {
  Color color = straight(pixel);
  color.a = 255;
  return color;
}

void add_once(std::vector<Color>& colors, Color color) {
  if (std::find(colors.begin(), colors.end(), color) == colors.end()) colors.push_back(color);
}

}  // namespace

void PaletteMaker::reserve(Color premultiplied_pixel) {
  if (is_clear(premultiplied_pixel) || reserved_.size() == PaletteMatcher::kClear / 2) return;
  add_once(reserved_, solid(premultiplied_pixel));
}

void PaletteMaker::add(const Image& image) {
  for (int y = 0; y < image.height(); ++y) {
    const Color* row = image.row(y);
    for (int x = 0, run = 0; x < image.width(); x += run) {
      for (run = 1; x + run < image.width() && row[x + run] == row[x];) ++run;
      if (!is_clear(row[x])) counts_[std::bit_cast<std::uint32_t>(solid(row[x]))] += run;
    }
  }
}

std::vector<Color> PaletteMaker::palette(double tolerance) const {
  std::vector<Shade> shades;
  for (const auto& [bits, count] : counts_) {
    const auto color = std::bit_cast<Color>(bits);
    shades.push_back({{color.r, color.g, color.b}, count});
  }
  if (shades.empty()) return reserved_.empty() ? std::vector{Color::from_hex(0)} : reserved_;
  std::sort(shades.begin(), shades.end(),
            [](const Shade& a, const Shade& b) { return a.rgb < b.rgb; });

  // Splits the cluster with the most error at its mean, across its longest axis.
  std::vector<Cluster> clusters{Cluster(shades)};
  double error = clusters[0].error();
  const double enough = 3 * tolerance * tolerance * clusters[0].weight;
  while (clusters.size() + reserved_.size() < PaletteMatcher::kClear && error > enough) {
    Cluster& worst =
        *std::max_element(clusters.begin(), clusters.end(),
                          [](const Cluster& a, const Cluster& b) { return a.error() < b.error(); });
    if (worst.error() == 0) break;
    const auto axis =
        std::max_element(worst.scatter.begin(), worst.scatter.end()) - worst.scatter.begin();
    const auto middle =
        std::stable_partition(worst.shades.begin(), worst.shades.end(),
                              [&](const Shade& s) { return s.rgb[axis] <= worst.mean[axis]; });
    const Cluster lower({worst.shades.begin(), middle});
    const Cluster upper({middle, worst.shades.end()});
    error += lower.error() + upper.error() - worst.error();
    worst = lower;
    clusters.push_back(upper);
  }
  std::vector<Color> colors = reserved_;
  for (const Cluster& cluster : clusters) add_once(colors, cluster.color());
  return colors;
}

PaletteMatcher::PaletteMatcher(std::vector<Color> palette)
    : palette_(std::move(palette)), recent_(1 << 16) {}

std::uint8_t PaletteMatcher::index_of(Color premultiplied_pixel) {
  if (is_clear(premultiplied_pixel)) return kClear;
  Match& match =
      recent_[scramble(std::bit_cast<std::uint32_t>(premultiplied_pixel)) % recent_.size()];
  if (match.pixel == premultiplied_pixel) return match.index;
  const Color color = solid(premultiplied_pixel);
  const auto apart = [&](Color entry) {
    const auto square = [](int difference) { return difference * difference; };
    return 3 * square(entry.r - color.r) + 4 * square(entry.g - color.g) +
           2 * square(entry.b - color.b);
  };
  const auto nearest = std::min_element(palette_.begin(), palette_.end(),
                                        [&](Color a, Color b) { return apart(a) < apart(b); });
  match = {premultiplied_pixel, static_cast<std::uint8_t>(nearest - palette_.begin())};
  return match.index;
}

}  // namespace letterstrings
