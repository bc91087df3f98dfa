#include "raster/strokes.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/portable_math.h"
#include "raster/blend.h"

namespace letterstrings {
namespace {

/// Beyond this many sigmas, a glow is under a quarter of a level.
constexpr double kGlowReach = 3.25;

using TileCoverage = std::array<std::uint8_t, kTileSize * kTileSize + kRowSlack>;

int whole_pixel(double value) { return static_cast<int>(std::floor(std::clamp(value, -1e6, 1e6))); }

/// How much of a pixel an edge covers that lies `inside` pixels beyond its centre.
template <typename Real>
Real edge_cover(Real inside) {
  return std::min(std::max(inside + Real{0.5}, Real{0}), Real{1});
}

/// The normal distribution's integral, from a table: exactly 0 and 1 beyond the glow's reach.
class NormalIntegral {
 public:
  NormalIntegral() {
    std::array<double, kSteps + 1> sums{};
    for (int i = 0; i < kSteps; ++i) {
      const double z = ((i + 0.5) / kSteps * 2 - 1) * kGlowReach;
      sums[i + 1] = sums[i] + portable::exp(-z * z / 2);
    }
    for (int i = 0; i <= kSteps; ++i) values_[i] = sums[i] / sums[kSteps];
    values_[kSteps + 1] = 1;
  }

  double operator()(double sigmas) const {
    const double at = std::clamp(sigmas / kGlowReach + 1, 0.0, 2.0) * (kSteps / 2.0);
    const int index = static_cast<int>(at);
    return values_[index] + (values_[index + 1] - values_[index]) * (at - index);
  }

 private:
  static constexpr int kSteps = 256;
  std::array<double, kSteps + 2> values_{};
};

/// A segment as a tile sees it: pixel (x, y) of the tile is `along + x * way.x + y * way.y` from
/// the segment's start, and `across - x * way.y + y * way.x` to its side.
struct LocalSegment {
  Vec2 way;
  double length = 0;
  double along = 0;
  double across = 0;

  LocalSegment(const StrokeItem& stroke, const Crossing& crossing) {
    const Vec2 from = stroke.points[crossing.segment];
    const Vec2 span = stroke.points[crossing.segment + 1] - from;
    const Vec2 corner = Vec2{crossing.tile().left + 0.5, crossing.tile().top + 0.5} - from;
    way = unit_or(span, {1, 0});
    length = letterstrings::length(span);
    along = corner.x * way.x + corner.y * way.y;
    across = corner.y * way.x - corner.x * way.y;
  }

  [[nodiscard]] Vec2 at(double x, double y) const {
    return {along + x * way.x + y * way.y, across - x * way.y + y * way.x};
  }
};

/// A blurred rectangle is the product of two blurred bands, and blurs add up along the stroke. The
/// result is smooth, so it is sampled on a coarse lattice and interpolated.
bool cover_glow(const StrokeItem& stroke, std::span<const Crossing> crossings,
                TileCoverage& cover) {
  static const NormalIntegral integral;
  const int shift = stroke.glow_sigma >= 8 ? 2 : static_cast<int>(stroke.glow_sigma >= 3);
  const int step = 1 << shift;
  const int points = kTileSize / step + 1;
  const double per_sigma = 1 / stroke.glow_sigma;
  std::array<std::array<int, kTileSize + 1>, kTileSize + 1> lattice{};  // In 1/65536.
  int brightest = 0;
  for (const Crossing& crossing : crossings) {
    const LocalSegment segment(stroke, crossing);
    for (int y = 0; y < points; ++y) {
      for (int x = 0; x < points; ++x) {
        const Vec2 p = segment.at(x * step, y * step) * per_sigma;
        const double half = stroke.width / 2 * per_sigma;
        const double value = (integral(p.y + half) - integral(p.y - half)) *
                             (integral(p.x) - integral(p.x - segment.length * per_sigma));
        lattice[y][x] = std::min(lattice[y][x] + static_cast<int>(value * 65536), 65535);
        brightest = std::max(brightest, lattice[y][x]);
      }
    }
  }
  if (brightest < 256) return false;
  std::array<std::array<int, kTileSize>, kTileSize + 1> rows{};
  for (int y = 0; y < points; ++y) {
    for (int x = 0; x < kTileSize; ++x) {
      const int part = x & (step - 1);
      rows[y][x] = lattice[y][x >> shift] * (step - part) + lattice[y][(x >> shift) + 1] * part;
    }
  }
  for (int y = 0; y < kTileSize; ++y) {
    const int part = y & (step - 1);
    for (int x = 0; x < kTileSize; ++x) {
      const int value = rows[y >> shift][x] * (step - part) + rows[(y >> shift) + 1][x] * part;
      cover[y * kTileSize + x] = static_cast<std::uint8_t>(value >> (8 + 2 * shift));
    }
  }
  return true;
}

/// Coverage comes from the distance to the nearest segment, so joints are no darker than the rest.
bool cover_stroke(const StrokeItem& stroke, std::span<const Crossing> crossings,
                  TileCoverage& cover) {
  constexpr double kMiddle = (kTileSize - 1) / 2.0;
  std::array<float, std::size_t{kTileSize} * kTileSize> nearest{};  // Squared distances.
  bool touched = false;
  for (const Crossing& crossing : crossings) {
    const LocalSegment segment(stroke, crossing);
    const Vec2 middle = segment.at(kMiddle, kMiddle);
    const Vec2 gap{middle.x - std::clamp(middle.x, 0.0, segment.length), middle.y};
    if (length(gap) > stroke.width / 2 + kTileSize * 0.75) continue;
    if (!std::exchange(touched, true)) nearest.fill(std::numeric_limits<float>::max());
    const auto way_x = static_cast<float>(segment.way.x);
    const auto way_y = static_cast<float>(segment.way.y);
    for (int y = 0; y < kTileSize; ++y) {
      const Vec2 start = segment.at(0, y);
      const auto before = static_cast<float>(-start.x);
      const auto after = static_cast<float>(start.x - segment.length);
      const auto across = static_cast<float>(start.y);
      for (int x = 0; x < kTileSize; ++x) {
        const auto column = static_cast<float>(x);
        const float u = std::max(std::max(before - column * way_x, after + column * way_x), 0.0F);
        const float v = across - column * way_y;
        nearest[y * kTileSize + x] = std::min(nearest[y * kTileSize + x], u * u + v * v);
      }
    }
  }
  if (!touched) return false;
  // A stroke thinner than a pixel is drawn a pixel wide, and fainter.
  const auto half = static_cast<float>(std::max(stroke.width, 1.0) / 2);
  const auto strength = static_cast<float>(255 * std::min(stroke.width, 1.0));
  for (std::size_t i = 0; i < nearest.size(); ++i) {
    cover[i] =
        static_cast<std::uint8_t>(edge_cover(half - std::sqrt(nearest[i])) * strength + 0.49F);
  }
  return true;
}

}  // namespace

PixelBox bounds(const DiscItem& disc) {
  if (disc.color.a == 0) return {};
  const double reach = disc.radius + 0.5;
  return {whole_pixel(disc.centre.x - reach), whole_pixel(disc.centre.y - reach),
          whole_pixel(disc.centre.x + reach) + 1, whole_pixel(disc.centre.y + reach) + 1};
}

void draw_disc(const DiscItem& disc, const PixelBox& part, Image& image) {
  const auto outer = static_cast<float>(disc.radius);
  const auto inner = static_cast<float>(disc.hole > 0 ? disc.hole : -1);
  const auto centre_x = static_cast<float>(disc.centre.x - 0.5);
  for (int left = part.left; left < part.right; left += kTileSize) {
    TileCoverage cover{};
    for (int y = 0; y < part.height(); ++y) {
      const auto dy = static_cast<float>(part.top + y + 0.5 - disc.centre.y);
      for (int x = 0; x < kTileSize; ++x) {
        const float dx = static_cast<float>(left + x) - centre_x;
        const float d = std::sqrt(dx * dx + dy * dy);
        cover[y * kTileSize + x] = static_cast<std::uint8_t>(
            (edge_cover(outer - d) - edge_cover(inner - d)) * 255 + 0.49F);
      }
    }
    blend_box(image, part.clipped({left, part.top, left + kTileSize, part.bottom}), cover.data(),
              kTileSize, disc.color);
  }
}

void find_crossings(const StrokeItem& stroke, Size picture, std::vector<Crossing>& crossings) {
  crossings.clear();
  // The glow's lattice reaches one pixel past the tile.
  const double reach = stroke.width / 2 + kGlowReach * stroke.glow_sigma + 2;
  const auto tiles = [reach](double low, double high, int pixels) {
    return std::pair{std::max(whole_pixel((low - reach) / kTileSize), 0),
                     std::min(whole_pixel((high + reach) / kTileSize), (pixels - 1) / kTileSize)};
  };
  for (int segment = 0; segment + 1 < std::ssize(stroke.points); ++segment) {
    Vec2 top = stroke.points[segment];
    Vec2 bottom = stroke.points[segment + 1];
    if (top.y > bottom.y) std::swap(top, bottom);
    const auto x_at = [&](double y, double level_x) {
      if (bottom.y == top.y) return level_x;
      return mix(top.x, bottom.x, std::clamp((y - top.y) / (bottom.y - top.y), 0.0, 1.0));
    };
    const auto [first_row, last_row] = tiles(top.y, bottom.y, picture.height);
    for (int row = first_row; row <= last_row; ++row) {
      const double a = x_at(row * kTileSize - reach, top.x);
      const double b = x_at((row + 1) * kTileSize + reach, bottom.x);
      const auto [first, last] = tiles(std::min(a, b), std::max(a, b), picture.width);
      for (int column = first; column <= last; ++column)
        crossings.push_back({row, column, segment});
    }
  }
}

void draw_stroke_tile(const StrokeItem& stroke, std::span<const Crossing> crossings, Image& image) {
  const PixelBox tile = crossings.front().tile().clipped(image.box());
  TileCoverage cover{};
  if (stroke.glow_sigma > 0 && cover_glow(stroke, crossings, cover)) {
    blend_box(image, tile, cover.data(), kTileSize, stroke.glow_color);
  }
  if (cover_stroke(stroke, crossings, cover)) {
    blend_box(image, tile, cover.data(), kTileSize, stroke.color);
  }
}

}  // namespace letterstrings
