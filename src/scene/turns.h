#pragma once

#include "scene/mark.h"
#include "scene/pose.h"

namespace letterstrings {

/// A mark's own rightward direction. It comes from the pose's nodes, so between ticks it is that of
/// their mixed positions.
Vec2 right_of(const Mark& mark, const Pose& pose);

}  // namespace letterstrings
