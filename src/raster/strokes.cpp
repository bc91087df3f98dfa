#include "raster/strokes.h"

#include <algorithm>
#include <array>
#include <utility>

#include "raster/blend.h"

namespace letterstrings {
namespace {

/// A glow ends this many sigmas out. With it, the blur below has the Gaussian's peak.
constexpr double kGlowReach = 3.08;

using TileCoverage = std::array<std::uint8_t, kTileSize * kTileSize + kRowSlack>;

int whole_pixel(double value) { return static_cast<int>(std::floor(std::clamp(value, -1e6, 1e6))); }

/// How much of a pixel an edge covers that lies `inside` pixels beyond its centre.
template <typename Real>
Real edge_cover(Real inside) {
  return std::min(std::max(inside + Real{0.5}, Real{0}), Real{1});
}

/// The integral of the blur, from -1/2 to 1/2, with `t` in reaches. The blur is (1 - t^2)^4, which
/// is near enough a Gaussian to look like one, ends exactly, and needs no table.
float blur_integral(float t) {
  t = std::min(std::max(t, -1.0F), 1.0F);
  const float s = t * t;
  return t * (315 + s * (-420 + s * (378 + s * (-180 + s * 35)))) / 256;
}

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
template <int Step>
bool cover_glow(const StrokeItem& stroke, std::span<const Crossing> crossings,
                TileCoverage& cover) {
  constexpr int kSide = kTileSize / Step + 1;
  constexpr int kPoints = (kSide * kSide + 3) / 4 * 4;  // Whole vectors.
  static constexpr auto kPlaces = [] {
    std::array<std::array<float, kPoints>, 2> places{};
    for (int i = 0; i < kSide * kSide; ++i) {
      const int row = i / kSide;
      places[0][i] = static_cast<float>(i % kSide * Step);
      places[1][i] = static_cast<float>(row * Step);
    }
    return places;
  }();
  const double per_reach = 1 / (kGlowReach * stroke.glow_sigma);
  const auto scaled = [&](double pixels) { return static_cast<float>(pixels * per_reach); };
  const float half = scaled(stroke.width / 2);
  std::array<float, kPoints> lattice{};
  for (const Crossing& crossing : crossings) {
    const LocalSegment segment(stroke, crossing);
    const float way_x = scaled(segment.way.x);
    const float way_y = scaled(segment.way.y);
    const float from_start = scaled(segment.along);
    const float from_end = scaled(segment.along - segment.length);
    const float across = scaled(segment.across);
    for (int i = 0; i < kPoints; ++i) {
      const float u = kPlaces[0][i] * way_x + kPlaces[1][i] * way_y;
      const float v = across + kPlaces[1][i] * way_x - kPlaces[0][i] * way_y;
      lattice[i] += (blur_integral(v + half) - blur_integral(v - half)) *
                    (blur_integral(from_start + u) - blur_integral(from_end + u));
    }
  }
  // From here on in 16 bits: 255 levels, times a finer step that the two interpolations use up.
  constexpr int kFine = 256 / (Step * Step);
  std::array<std::uint16_t, kPoints> levels{};
  std::uint16_t brightest = 0;
  for (int i = 0; i < kPoints; ++i) {
    levels[i] =
        static_cast<std::uint16_t>(std::min(std::max(lattice[i], 0.0F), 1.0F) * 255 * kFine);
    brightest = std::max(brightest, levels[i]);
  }
  if (brightest < kFine) return false;
  std::array<std::array<std::uint16_t, kTileSize>, kSide> rows{};
  for (int y = 0; y < kSide; ++y) {
    for (int x = 0; x < kTileSize; ++x) {
      const std::uint16_t* pair = &levels[y * kSide + x / Step];
      rows[y][x] = static_cast<std::uint16_t>(pair[0] * (Step - x % Step) + pair[1] * (x % Step));
    }
  }
  for (int y = 0; y < kTileSize; ++y) {
    const auto above = rows[y / Step];
    const auto below = rows[y / Step + 1];
    for (int x = 0; x < kTileSize; ++x) {
      const auto value =
          static_cast<std::uint16_t>(above[x] * (Step - y % Step) + below[x] * (y % Step));
      cover[y * kTileSize + x] = static_cast<std::uint8_t>(value >> 8);
    }
  }
  return true;
}

bool cover_glow(const StrokeItem& stroke, std::span<const Crossing> crossings,
                TileCoverage& cover) {
  if (stroke.glow_sigma >= 8) return cover_glow<4>(stroke, crossings, cover);
  if (stroke.glow_sigma >= 3) return cover_glow<2>(stroke, crossings, cover);
  return stroke.glow_sigma > 0 && cover_glow<1>(stroke, crossings, cover);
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
  const auto inner = static_cast<float>(disc.hole > 0 ? std::min(disc.hole, disc.radius) : -1);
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

std::vector<Crossing> crossings_of(const StrokeItem& stroke, Size picture) {
  std::vector<Crossing> crossings;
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
  std::ranges::sort(crossings);
  return crossings;
}

void draw_stroke_tile(const StrokeItem& stroke, std::span<const Crossing> crossings, Image& image) {
  const PixelBox tile = crossings.front().tile().clipped(image.box());
  TileCoverage cover{};
  if (cover_glow(stroke, crossings, cover))
    blend_box(image, tile, cover.data(), kTileSize, stroke.glow_color);
  if (cover_stroke(stroke, crossings, cover))
    blend_box(image, tile, cover.data(), kTileSize, stroke.color);
}

}  // namespace letterstrings
