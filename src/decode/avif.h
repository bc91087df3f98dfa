#pragma once

#include <string_view>

#include "decode/color_profile.h"

/// AVIF goes through libavif, since FFmpeg 5.1 drops its transparency.
namespace letterstrings {

bool is_avif(std::string_view bytes);
StoredPicture decode_avif(std::string_view bytes, const Place& place);

}  // namespace letterstrings
