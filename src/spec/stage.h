#pragma once

#include "base/geometry.h"
#include "base/limits.h"

/// Fixed measures of the stage, in its units.
namespace letterstrings::stage {

/// Every shape and cloth hangs with the middle of its top edge here.
inline constexpr Vec2 kTopCentre{240, 60};

/// All that a script can name.
inline constexpr Rect kWhole = Rect{0, 0, 0, 0}.grown(limits::kCoordinate, limits::kCoordinate);

/// At density 1; other densities divide them.
inline constexpr double kLetterEm = 11;
inline constexpr double kThreadLink = 13;
/// A shape has an outline to show, so its letters stand closer than the original blob's.
inline constexpr Vec2 kShapePitch{7.0, 11.2};

/// How far down a space the eye takes for its middle, as a share of its height.
inline constexpr double kOpticalCentre = 0.42;

}  // namespace letterstrings::stage
