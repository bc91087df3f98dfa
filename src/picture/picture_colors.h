#pragma once

#include <span>
#include <vector>

#include "base/color.h"
#include "scene/mark.h"

namespace letterstrings {

/// Of at most a few thousand of the cells that lie over the picture.
std::vector<Oklab> tones_of(std::span<const Mark> cells);

/// Whether the cells' picture is all one black, or all one white.
bool is_plain_black_or_white(std::span<const Mark> cells);

/// One to four colours that stand for the cells' picture, from left to right. Greys count only if
/// there is little else.
std::vector<Color> chief_colors(std::span<const Mark> cells);

}  // namespace letterstrings
