#pragma once

#include <string_view>

#include "base/error.h"
#include "base/image.h"

/// AVIF goes through libavif, since FFmpeg 5.1 drops its transparency.
namespace letterstrings {

bool is_avif(std::string_view bytes);
Image decode_avif(std::string_view bytes, const Place& place, Diagnostics& diagnostics);

}  // namespace letterstrings
