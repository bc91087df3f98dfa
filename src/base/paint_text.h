#pragma once

#include <string>
#include <string_view>

#include "base/paint.h"

namespace letterstrings {

/// A colour; `linear(a, b)` or `radial(a, b)`, each with what CSS allows before and after its
/// colours; `palette(a, b, c)`; `image`; or a bare list of colours, which is linear.
Paint read_paint(std::string_view text, const Place& place);
std::string to_text(const Paint& paint);

}  // namespace letterstrings
