#pragma once

#include "base/error.h"
#include "shape/mask.h"
#include "spec/mask_rule.h"

namespace letterstrings {

struct Cutting {
  MaskRule rule = MaskRule::kAuto;
  bool invert = false;
  /// The artwork will be opaque, where a halo of the surround or a blurred edge would show.
  bool cleans_edges = false;
};

/// Finds the shape in a picture, and trims the margins. Refuses a picture that has none.
Mask mask_from_image(const Image& image, const Cutting& cutting, const Place& place,
                     Diagnostics& diagnostics);

}  // namespace letterstrings
