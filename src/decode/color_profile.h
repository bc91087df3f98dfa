#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "base/error.h"
#include "base/image.h"

/// What a picture file says about its colours, and their conversion to sRGB.
namespace letterstrings {

/// A colour space by its numbers in ITU-T H.273, as PNG and AVIF may give it.
struct ColorCodes {
  int primaries = 0;
  int transfer = 0;
};

struct ColorTags {
  std::optional<std::string> profile;  ///< An ICC profile, which may be damaged.
  std::optional<ColorCodes> codes;     ///< Codes outrank the profile.
};

/// Cyan, magenta, yellow and black; 0 is bare paper.
using Inks = Plane<std::array<std::uint8_t, 4>>;

/// A picture with the numbers that its file holds.
struct StoredPicture {
  Plane<Color> pixels;  ///< With straight alpha. For CMYK, a rough conversion without the profile.
  ColorTags tags;
  std::optional<Inks> inks;  ///< Only of a CMYK picture that has a profile.
};

/// Takes the colour chunks out of a PNG file, since libav would refuse the whole picture for a
/// damaged one.
ColorTags take_png_tags(std::string& file);
ColorTags webp_tags(std::string_view file);
ColorTags gif_tags(std::string_view file);
ColorTags bmp_tags(std::string_view file);

/// The picture in sRGB, premultiplied. Its numbers stay as they are if its tags are absent, mean
/// sRGB or cannot be used.
Image in_srgb(StoredPicture picture, const Place& place, Diagnostics& diagnostics);

}  // namespace letterstrings
