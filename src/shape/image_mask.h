#pragma once

#include "base/error.h"
#include "base/mask_rule.h"
#include "shape/mask.h"

namespace letterstrings {

/// Finds the shape in a picture, and trims the margins. Refuses a picture that has none.
Mask mask_from_image(const Image& image, MaskRule rule, bool invert, const Place& place,
                     Diagnostics& diagnostics);

}  // namespace letterstrings
