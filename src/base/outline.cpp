// Merges contours that overlap, and flattens curves into polygons.
//
// The rasteriser adds up the area that each contour covers in a pixel. Where two contours share an
// edge, as a variable font's strokes do, it would count that edge twice and draw it too dark. So
// Clipper replaces the contours with their union, which covers each point once. Clipper works in
// integers, so the points are first rounded to a grid that is far finer than a pixel. Contours that
// do not overlap come out of the union enclosing the same areas as before. That is how we recognise
// them, and we then keep the originals, so that the rounding cannot change their pixels.

#include "base/outline.h"

#include <algorithm>
#include <array>
#include <clipper.hpp>
#include <cmath>

namespace letterstrings {
namespace {

/// More than any letter has. It bounds the time, since crossings can grow with its square.
constexpr std::size_t kMostCorners = 2000;

/// The power of two that brings the farthest coordinate just under 2^29, where Clipper's products
/// fit in 64 bits. None if there are too many corners, or one is not finite, or all are at zero.
std::optional<double> grid_scale(const Polygons& polygons) {
  std::size_t corners = 0;
  double farthest = 0;
  for (const std::vector<Vec2>& polygon : polygons) {
    for (const Vec2 point : polygon) {
      if (++corners > kMostCorners || !std::isfinite(point.x + point.y)) return std::nullopt;
      farthest = std::max({farthest, std::abs(point.x), std::abs(point.y)});
    }
  }
  if (farthest < 1e-100) return std::nullopt;
  return std::ldexp(1.0, 28 - std::ilogb(farthest));
}

/// The sum of the areas that the paths enclose, in which a hole counts like any other path.
double enclosed_area(const ClipperLib::Paths& paths) {
  double sum = 0;
  for (const ClipperLib::Path& path : paths) sum += std::abs(ClipperLib::Area(path));
  return sum;
}

}  // namespace

std::optional<Polygons> without_overlaps(const Polygons& polygons) {
  const std::optional<double> scale = grid_scale(polygons);
  if (!scale) return std::nullopt;
  ClipperLib::Paths paths;
  for (const std::vector<Vec2>& polygon : polygons) {
    ClipperLib::Path& path = paths.emplace_back();
    for (const Vec2 point : polygon) {
      path.emplace_back(round_to_int(point.x * *scale), round_to_int(point.y * *scale));
    }
  }

  ClipperLib::Clipper clipper(ClipperLib::ioReverseSolution);
  clipper.AddPaths(paths, ClipperLib::ptSubject, true);
  ClipperLib::Paths united;
  if (!clipper.Execute(ClipperLib::ctUnion, united, ClipperLib::pftNonZero)) return std::nullopt;
  // Rounding to the grid changes an area by far less than this share of it.
  constexpr double kSameArea = 1e-6;
  const double before = enclosed_area(paths);
  if (std::abs(enclosed_area(united) - before) <= kSameArea * before) return std::nullopt;

  Polygons merged;
  for (const ClipperLib::Path& path : united) {
    std::vector<Vec2>& polygon = merged.emplace_back();
    for (const ClipperLib::IntPoint& point : path) {
      polygon.push_back({double(point.X) / *scale, double(point.Y) / *scale});
    }
  }
  return merged;
}

void Outline::curve_to(Vec2 first, Vec2 second, Vec2 point) {
  if (contours_.empty()) move_to({});
  contours_.back().insert(contours_.back().end(), {first, second, point});
}

void Outline::append(const Outline& other) {
  contours_.insert(contours_.end(), other.contours_.begin(), other.contours_.end());
  overlaps_ = overlaps_ || other.overlaps_;
}

void Outline::look_for_overlaps() {
  if (empty()) return;
  const Rect box = bounds();
  overlaps_ =
      overlaps_ ||
      without_overlaps(flattened(1e-3 * std::max({box.width(), box.height(), 1e-9}))).has_value();
}

Outline Outline::placed(Vec2 scale, Vec2 offset) const {
  Outline result = *this;
  for (auto& contour : result.contours_) {
    for (Vec2& point : contour) point = Vec2{point.x * scale.x, point.y * scale.y} + offset;
  }
  return result;
}

Polygons Outline::flattened(double tolerance) const {
  Polygons polygons;
  for (const auto& contour : contours_) {
    std::vector<Vec2>& polygon = polygons.emplace_back(1, contour.front());
    for (std::size_t i = 0; i + 3 < contour.size(); i += 3) {
      const Vec2 a = contour[i];
      const Vec2 b = contour[i + 1];
      const Vec2 c = contour[i + 2];
      const Vec2 d = contour[i + 3];
      // n equal steps stray by at most 3/4 of the largest second difference over n squared.
      const double bend = std::max(length(a - b * 2 + c), length(b - c * 2 + d));
      const double needed = std::ceil(std::sqrt(0.75 * bend / tolerance));
      const int steps = a == b && c == d ? 1 : static_cast<int>(std::clamp(needed, 1.0, 256.0));
      for (int step = 1; step <= steps; ++step) {
        const double t = static_cast<double>(step) / steps;
        const Vec2 middle = mix(b, c, t);
        polygon.push_back(mix(mix(mix(a, b, t), middle, t), mix(middle, mix(c, d, t), t), t));
      }
    }
  }
  return overlaps_ ? without_overlaps(polygons).value_or(polygons) : polygons;
}

Rect Outline::bounds() const {
  Rect box;
  for (const auto& contour : contours_) {
    for (const Vec2 point : contour) box.include(point);
  }
  return box;
}

Outline rounded_box(const Rect& box, double radius) {
  constexpr double kArcControl = 0.5523;  // A cubic with its controls this far along is an arc.
  radius = std::min({radius, box.width() / 2, box.height() / 2});
  const std::array<Vec2, 4> corners = {Vec2{box.right, box.top}, Vec2{box.right, box.bottom},
                                       Vec2{box.left, box.bottom}, box.corner()};
  Outline outline;
  outline.move_to({box.left + radius, box.top});
  Vec2 along{radius, 0};
  for (const Vec2 corner : corners) {
    const Vec2 from = corner - along;
    along = turned(along, {0, 1});
    const Vec2 to = corner + along;
    outline.line_to(from);
    outline.curve_to(mix(from, corner, kArcControl), mix(to, corner, kArcControl), to);
  }
  return outline;
}

double area_of(const Polygons& polygons) {
  double twice = 0;
  for (const std::vector<Vec2>& polygon : polygons) {
    for (std::size_t i = 0; i < polygon.size(); ++i) {
      const Vec2 next = polygon[(i + 1) % polygon.size()];
      twice += polygon[i].x * next.y - next.x * polygon[i].y;
    }
  }
  return std::abs(twice) / 2;
}

}  // namespace letterstrings
