#pragma once

#include <functional>
#include <string_view>

#include "decode/color_profile.h"

namespace letterstrings {

/// The first picture of a TIFF file. libav reads the plain layouts, through `decode_plain`, and
/// libtiff those that libav would get wrong without a word.
StoredPicture decode_tiff(std::string_view file, const std::function<Plane<Color>()>& decode_plain,
                          const Place& place);

}  // namespace letterstrings
