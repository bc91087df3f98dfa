#pragma once

#include <string_view>

#include <optional>
#include "base/diagnostics.h"
#include "base/image.h"

namespace letterstrings {

/// Draws an SVG about `pixels` long, and warns of any part that will be missing. It opens no other
/// file. None if the bytes are no SVG at all.
std::optional<Image> draw_svg(std::string_view bytes, int pixels, const Place& place,
                              Diagnostics& diagnostics);

}  // namespace letterstrings
