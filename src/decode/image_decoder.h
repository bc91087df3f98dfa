#pragma once

#include <filesystem>
#include <string>

#include "base/error.h"
#include "base/image.h"

namespace letterstrings {

/// A picture file, in sRGB and turned upright; of an animation, the first frame. An SVG is drawn
/// `svg_pixels` long.
Image decode_image(const std::string& bytes, int svg_pixels, const Place& place,
                   Diagnostics& diagnostics);

/// A picture of more than 4096 × 4096 pixels, averaged down to no more than those, and further
/// until what stands out from its margins is `pixels` long. Any other stays as it is.
Image shrunk_if_huge(Image image, int pixels);

/// A frame of a clip or a still that this program wrote; the last, if there are fewer.
Image decode_clip_frame(const std::filesystem::path& file, int number);

}  // namespace letterstrings
