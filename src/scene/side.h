#pragma once

#include <array>

#include "base/geometry.h"
#include "base/typed.h"

namespace letterstrings {

/// Where in a shape a change starts.
enum class Side { kLeft, kRight, kTop, kBottom, kCentre, kEdges };

inline constexpr auto kSides = std::to_array<Named<Side>>({{"left", Side::kLeft},
                                                           {"right", Side::kRight},
                                                           {"top", Side::kTop},
                                                           {"bottom", Side::kBottom},
                                                           {"center", Side::kCentre},
                                                           {"centre", Side::kCentre},
                                                           {"edges", Side::kEdges}});

/// When a change from that side reaches a point of the box: from 0 to 1.
inline double turn_from(Side side, const Rect& box, Vec2 point) {
  const Vec2 share{std::clamp((point.x - box.left) / std::max(box.width(), 1e-9), 0.0, 1.0),
                   std::clamp((point.y - box.top) / std::max(box.height(), 1e-9), 0.0, 1.0)};
  const double out = std::min(2 * distance(share, {0.5, 0.5}), 1.0);
  switch (side) {
    case Side::kLeft: return share.x;
    case Side::kRight: return 1 - share.x;
    case Side::kTop: return share.y;
    case Side::kBottom: return 1 - share.y;
    case Side::kCentre: return out;
    case Side::kEdges: break;
  }
  return 1 - out;
}

}  // namespace letterstrings
