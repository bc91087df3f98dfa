#pragma once

#include <vector>

#include "plan/plan.h"

namespace letterstrings {

/// The premultiplied pixels that the scene's own colours make on its background, for those that it
/// can draw. Colours that show only for a moment come first.
std::vector<Color> declared_colors(const Plan& plan);

}  // namespace letterstrings
