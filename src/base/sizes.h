#pragma once

#include <string_view>

#include "base/error.h"
#include "base/geometry.h"

namespace letterstrings {

/// A picture's size as users type it: `1200x630`, `1920*1080px`, `720p`, `4k` or `16:9`.
Size read_size(std::string_view text, std::string_view what, const Place& place);

}  // namespace letterstrings
