#pragma once

/// A small logo in a corner of the picture.

#include "raster/draw_list.h"
#include "scene/scene.h"
#include "spec/spec.h"

namespace letterstrings {

/// The camera's margins, with a band kept free for the badge if there is one.
CameraSpec clear_of_badge(CameraSpec camera, const BadgeSpec& badge, Size size);

/// The badge for a background, on whole pixels so that it is crisp.
PatchItem place_badge(const Artwork& artwork, const Spec& spec, Size size, Color background,
                      Atlas& atlas);

}  // namespace letterstrings
