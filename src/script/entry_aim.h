#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include "base/random.h"
#include "scene/scene.h"
#include "scene/timeline.h"

/// Aiming the camera at an entry of the list that fills a figure, which must have some.
namespace letterstrings {

/// The best of a few entries that are drawn at random. It is near the middle, so that the picture
/// is full of words, and far from where the camera `last` looked, so that they are new ones.
inline int any_entry(const Figure& figure, std::optional<Vec2> last, Random random) {
  std::array<int, 6> few{};
  for (int& entry : few) entry = random.below(static_cast<int>(figure.entries.size()));
  return std::ranges::min(few, {}, [&](int entry) {
    const Vec2 place = figure.entries[entry].box.centre();
    const double reach = 0.45 * figure.subject.width();
    return distance(place, figure.subject.centre()) -
           1.5 * std::min(distance(place, last.value_or(place)), reach);
  });
}

/// Unless it `keeps_zoom`, the picture becomes as wide as `entries_across` entries like this one.
inline void aim_at_entry(CameraMove& move, const Figure& figure, int entry, double entries_across,
                         bool keeps_zoom) {
  const Rect& box = figure.entries[entry].box;
  move.point = box.centre();
  if (!keeps_zoom) move.width = entries_across * std::max(box.width(), 6 * box.height());
  // Whatever the zoom, all of the entry stays in view.
  const double least_width = 1.25 * box.width();
  move.zoom = std::min(move.zoom, std::max(1.0, figure.subject.width() / least_width));
  if (move.width) move.width = std::max(*move.width, least_width);
}

/// Shifts an aim whose width is known, so that it shows more of the figure and less beside it. The
/// picture's height is not known here, and is taken as half of its width.
inline void keep_over_figure(CameraMove& move, const Figure& figure) {
  if (!move.width || !move.point) return;
  const Vec2 middle = figure.subject.centre();
  const Vec2 reach = (figure.subject.size() - Vec2{1, 0.5} * *move.width) * 0.5;
  const auto limited = [](double offset, double most) {
    return most > 0 ? std::clamp(offset, -most, most) : 0;
  };
  const Vec2 offset = *move.point - middle;
  move.point = middle + Vec2{limited(offset.x, reach.x), limited(offset.y, reach.y)};
}

}  // namespace letterstrings
