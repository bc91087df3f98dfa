#include "base/paint.h"

#include <algorithm>

#include "base/portable_math.h"

namespace letterstrings {

namespace {

using Reach = Paint::Rings::Reach;

/// From the centre to the sides that the rings reach, in an area of this size.
Vec2 radii_of(const Paint::Rings& rings, Vec2 size) {
  if (rings.radii) return {rings.radii->x * size.x, rings.radii->y * size.y};
  const bool far = rings.reach == Reach::kFarthestCorner || rings.reach == Reach::kFarthestSide;
  const auto pick = [&](double a, double b) {
    return far ? std::max(std::abs(a), std::abs(b)) : std::min(std::abs(a), std::abs(b));
  };
  const Vec2 sides{pick(rings.centre.x, 1 - rings.centre.x) * size.x,
                   pick(rings.centre.y, 1 - rings.centre.y) * size.y};
  const bool to_side = rings.reach == Reach::kFarthestSide || rings.reach == Reach::kClosestSide;
  return rings.circle && to_side ? Vec2{1, 1} * pick(sides.x, sides.y) : sides;
}

}  // namespace

bool Paint::opaque() const {
  return std::all_of(colors.begin(), colors.end(), [](Color c) { return c.a == 255; });
}

Paint::Between Paint::locate(double t) const {
  const std::size_t spans = colors.size() - 1;
  if (stops.empty()) {
    const double along = t * static_cast<double>(spans);
    const std::size_t first = std::min(static_cast<std::size_t>(along), spans - 1);
    return {first, along - static_cast<double>(first)};
  }
  const std::size_t next = std::upper_bound(stops.begin(), stops.end(), t) - stops.begin();
  if (next == 0) return {0, 0};
  if (next > spans) return {spans - 1, 1};
  return {next - 1, (t - stops[next - 1]) / (stops[next] - stops[next - 1])};
}

Color Paint::at(double t) const {
  if (colors.size() == 1) return colors.front();
  const auto [first, share] = locate(t);
  return mix_premultiplied(colors[first], colors[first + 1], share);
}

GradientMap::GradientMap(const Paint& paint, const Rect& area)
    : radial_(paint.style == Paint::Style::kRadial),
      origin_(area.centre()),
      axis_(portable::direction(portable::radians(paint.degrees - 90))) {
  // Towards a corner, the middle of the gradient joins the two corners beside it.
  if (paint.to_corner) axis_ = unit_or({axis_.x * area.height(), axis_.y * area.width()}, axis_);
  reach_ = std::abs(area.width() * axis_.x) + std::abs(area.height() * axis_.y);
  if (paint.rings) {
    const Vec2 centre = paint.rings->centre;
    origin_ = {area.left + centre.x * area.width(), area.top + centre.y * area.height()};
    const Vec2 radii = radii_of(*paint.rings, {area.width(), area.height()});
    if (!paint.rings->circle) squeeze_ = radii.x / std::max(radii.y, 1e-9);
    const bool to_corner = !paint.rings->radii && (paint.rings->reach == Reach::kFarthestCorner ||
                                                   paint.rings->reach == Reach::kClosestCorner);
    reach_ = to_corner ? length({radii.x, radii.y * squeeze_}) : radii.x;
  } else if (radial_) {
    // A light above the middle, spent 70% of the way to the farthest corner.
    origin_.y = area.top + 0.2 * area.height();
    reach_ = 0.7 * distance(origin_, {area.left, area.bottom});
  }
  reach_ = std::max(reach_, 1e-9);
}

double GradientMap::at(Vec2 point) const {
  const Vec2 offset = point - origin_;
  const double t = radial_ ? length({offset.x, offset.y * squeeze_}) / reach_
                           : 0.5 + (offset.x * axis_.x + offset.y * axis_.y) / reach_;
  return std::clamp(t, 0.0, 1.0);
}

}  // namespace letterstrings
