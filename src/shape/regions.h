#pragma once

#include <functional>
#include <optional>

#include "base/image.h"

/// Tells a picture's real parts from its shadows and its dust.
namespace letterstrings {

/// Finds the parts of a picture that are faint, yet have an outline of their own, which a soft
/// shadow or a glow has not. `strength` is how far each pixel stands out, and it is faint below
/// `strong`. The result is not zero in the parts that `wanted` accepts; none if there are no such.
std::optional<Coverage> faint_parts(const Coverage& strength, int strong,
                                    const std::function<bool(const Region&)>& wanted);

/// The least box round the painted pixels, leaving out blots that are tiny beside the largest and
/// lie many times their own size away from the rest.
PixelBox box_without_specks(const Image& image);

}  // namespace letterstrings
