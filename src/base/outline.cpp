#include "base/outline.h"

#include "base/overlaps.h"

namespace letterstrings {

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

}  // namespace letterstrings
