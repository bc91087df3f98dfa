#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "base/error.h"
#include "base/image.h"
#include "decode/frame_image.h"

/// What a picture file says about its colours, and their conversion to sRGB.
namespace letterstrings {

/// A colour space by its numbers in ITU-T H.273, as PNG and AVIF may give it.
struct ColorCodes {
  int primaries = 0;
  int transfer = 0;
};

/// A colour space as a PNG's gAMA and cHRM chunks give it.
struct GammaSpace {
  double gamma = 0;  ///< Light is the stored value to this power.
  std::optional<std::array<Vec2, 4>>
      points;  ///< The x and y of white, red, green and blue; none for those of sRGB.
};

/// Of those that are present, the first that can be used counts.
struct ColorTags {
  std::optional<ColorCodes> codes;
  std::optional<std::string> profile;  ///< An ICC profile, which may be damaged.
  std::optional<GammaSpace> gamma;
};

/// Cyan, magenta, yellow and black; 0 is bare paper.
using Inks = Plane<std::array<std::uint8_t, 4>>;

/// A picture with the numbers that its file holds.
struct StoredPicture {
  Plane<Color> pixels;  ///< With straight alpha. For CMYK, a rough conversion without the profile.
  ColorTags tags;
  std::optional<Inks> inks;  ///< Only of a CMYK picture that has a profile.
  ExifTurn turn;
};

/// A picture with no pixels yet, from the chunks of a PNG file that tell of its colours and its
/// turn. They are taken out of the file, since libav would refuse the whole picture for a damaged
/// one.
StoredPicture take_png_tags(std::string& file);
ColorTags gif_tags(std::string_view file);
ColorTags bmp_tags(std::string_view file);

/// Changes straight colours into those of sRGB. Threads may share one.
using SrgbConverter = std::function<void(Plane<Color>&)>;

/// For the many frames of a video. It changes nothing if the codes mean sRGB or make no sense.
SrgbConverter srgb_converter(ColorCodes codes);

/// The picture in sRGB, premultiplied and upright. Its numbers stay as they are if its tags are
/// absent, mean sRGB or cannot be used.
Image in_srgb(StoredPicture picture, const Place& place, Diagnostics& diagnostics);

}  // namespace letterstrings
