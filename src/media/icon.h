#pragma once

#include <string>
#include <string_view>

#include "base/error.h"
#include "media/av.h"

namespace letterstrings {

/// One picture of an ICO file, as a file of its own.
struct IconEntry {
  std::string bytes;
  AVCodecID codec = AV_CODEC_ID_NONE;
};

IconEntry largest_icon(std::string_view bytes, const Place& place);

}  // namespace letterstrings
