#pragma once

#include <span>
#include <vector>

#include "scene/mark.h"

namespace letterstrings {

/// An attached mark's own rightward direction. It comes from the nodes, so between ticks it is that
/// of their mixed positions. `links` says which are on.
Vec2 right_of(const Mark& mark, std::span<const Vec2> nodes, const std::vector<bool>& links);

/// From where it is attached to where it is drawn.
inline Vec2 shift_of(const Mark& mark, Vec2 right) {
  return (mark.thread < 0 ? Vec2{1, 0} : right) * mark.shift;
}

}  // namespace letterstrings
