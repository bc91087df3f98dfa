#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "base/error.h"
#include "base/image.h"

namespace letterstrings {

/// Gives a bitmap as an upright PNG in sRGB, or nothing if it needs no change. librsvg ignores what
/// a file says of its colours and its turn.
using ToSrgb = std::function<std::optional<std::string>(const std::string& bitmap, const Place&)>;

/// Draws an SVG about `pixels` long, and warns of any part that will be missing. It opens no other
/// file. None if the bytes are no SVG at all.
std::optional<Image> draw_svg(std::string_view bytes, int pixels, const ToSrgb& to_srgb,
                              const Place& place, Diagnostics& diagnostics);

}  // namespace letterstrings
