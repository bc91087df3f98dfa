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

/// A frame of a clip or a still that this program wrote; the last, if there are fewer.
Image decode_clip_frame(const std::filesystem::path& file, int number);

}  // namespace letterstrings
