#pragma once

#include <string>
#include <string_view>

#include "base/error.h"
#include "base/image.h"
#include "media/av.h"

namespace letterstrings {

/// One picture of an ICO file, as a file of its own.
struct IconEntry {
  std::string bytes;
  AVCodecID codec = AV_CODEC_ID_NONE;
};

IconEntry largest_icon(std::string_view bytes, const Place& place);

/// A BMP in an icon is followed by a mask of one bit a pixel. Unless the BMP has alpha of its own,
/// this clears the pixels that the mask hides.
void apply_icon_mask(std::string_view bmp, Plane<Color>& pixels);

}  // namespace letterstrings
