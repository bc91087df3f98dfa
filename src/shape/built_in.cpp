#include "shape/built_in.h"

#include <array>
#include <functional>

#include "base/portable_math.h"
#include "base/random.h"
#include "raster/fill.h"
#include "shape/mask.h"

namespace letterstrings {
namespace {

using portable::direction;
using portable::kTau;

/// The polygon through `point(angle)` for `count` angles round a full turn.
Outline traced(int count, const std::function<Vec2(double)>& point) {
  Outline outline;
  outline.move_to(point(0));
  for (int i = 1; i < count; ++i) outline.line_to(point(kTau * i / count));
  return outline;
}

Outline ellipse(Vec2 centre, Vec2 radii, double turn = 0) {
  return traced(360, [=](double angle) {
    const Vec2 unit = direction(angle);
    return centre + turned({unit.x * radii.x, unit.y * radii.y}, direction(turn));
  });
}

std::vector<Outline> original_blob(std::uint32_t /*seed*/) {
  constexpr double kR = blob::kRadius;
  return {ellipse(blob::kCentre, {kR, 0.9 * kR}),
          ellipse(blob::kCentre + Vec2{-0.25, 0.55} * kR, {0.6 * kR, 0.4 * kR}, 0.3)};
}

std::vector<Outline> circle(std::uint32_t /*seed*/) { return {ellipse({}, {1, 1})}; }

std::vector<Outline> heart(std::uint32_t /*seed*/) {
  Outline outline;
  outline.move_to({0, -0.5});
  outline.curve_to({0.2, -1.05}, {1.02, -1.02}, {1.02, -0.32});
  outline.curve_to({1.02, 0.2}, {0.42, 0.56}, {0, 0.96});
  outline.curve_to({-0.42, 0.56}, {-1.02, 0.2}, {-1.02, -0.32});
  outline.curve_to({-1.02, -1.02}, {-0.2, -1.05}, {0, -0.5});
  return {outline};
}

std::vector<Outline> star(std::uint32_t /*seed*/) {
  return {traced(10, [](double angle) {
    const bool tip = round_to_int(angle / kTau * 10) % 2 == 0;
    return direction(angle - kTau / 4) * (tip ? 1 : 0.47);
  })};
}

std::vector<Outline> cloud(std::uint32_t /*seed*/) {
  Outline base;
  base.move_to({-0.72, 0});
  for (const Vec2 corner : {Vec2{0.74, 0}, {0.74, 0.5}, {-0.72, 0.5}}) base.line_to(corner);
  return {base, ellipse({-0.72, 0.17}, {0.33, 0.33}), ellipse({-0.2, -0.2}, {0.47, 0.47}),
          ellipse({0.38, -0.06}, {0.33, 0.33}), ellipse({0.74, 0.22}, {0.28, 0.28})};
}

/// A circle with a few seeded swells.
std::vector<Outline> pebble(std::uint32_t seed) {
  Random random(seed, "pebble");
  std::array<Vec2, 4> swells;  // Height and phase, for two to five swells a turn.
  for (std::size_t i = 0; i < swells.size(); ++i) {
    swells[i] = {random.between(0.05, 0.17) / (1 + 0.55 * double(i)), random.between(0, kTau)};
  }
  return {traced(360, [&](double angle) {
    double radius = 1;
    for (std::size_t i = 0; i < swells.size(); ++i) {
      radius += swells[i].x * portable::sin(double(i + 2) * angle + swells[i].y);
    }
    const Vec2 point = direction(angle) * radius;
    return Vec2{point.x, point.y * 0.88};
  })};
}

struct BuiltInShape {
  std::string_view name;
  std::vector<Outline> (*outlines)(std::uint32_t seed);
};

constexpr std::array<BuiltInShape, 6> kShapes = {{{"blob", original_blob},
                                                  {"circle", circle},
                                                  {"heart", heart},
                                                  {"star", star},
                                                  {"cloud", cloud},
                                                  {kSeededShape, pebble}}};

}  // namespace

BlobMask::BlobMask() : coverage_({400, 320}) {
  for (const Outline& part : original_blob(0)) {
    const Coverage layer = fill_outline(part, coverage_.size());
    for (int y = 0; y < layer.height(); ++y) {
      for (int x = 0; x < layer.width(); ++x) {
        std::uint8_t& value = coverage_.row(y)[x];
        value = std::max(value, layer.row(y)[x]);
      }
    }
  }
}

bool BlobMask::contains(Vec2 point) const {
  const int x = round_to_int(point.x);
  const int y = round_to_int(point.y);
  return coverage_.box().contains(x, y) && coverage_.row(y)[x] > 100;
}

Artwork blob_artwork() {
  Outline all;
  for (const Outline& part : original_blob(0)) all.append(part);
  return {.pixels = mask_from_outlines(original_blob(0)).artwork, .box = all.bounds()};
}

std::vector<Outline> built_in_shape(std::string_view name, std::uint32_t seed) {
  for (const BuiltInShape& shape : kShapes) {
    if (shape.name == name) return shape.outlines(seed);
  }
  return {};
}

}  // namespace letterstrings
