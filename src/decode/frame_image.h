#pragma once

#include <string_view>

#include "base/image.h"
#include "codec/av.h"

/// From a decoded frame to our own pixels.
namespace letterstrings {

/// With straight alpha.
Plane<Color> pixels_of(const AVFrame& frame);

/// Takes a stored pixel (x, y) to (a x + c y, b x + d y).
struct ExifTurn {
  int a = 1;
  int b = 0;
  int c = 0;
  int d = 1;

  [[nodiscard]] bool is_upright() const { return a > 0 && d > 0; }
  [[nodiscard]] bool is_sideways() const { return a == 0; }
  [[nodiscard]] Size applied_to(Size size) const {
    return is_sideways() ? Size{size.height, size.width} : size;
  }
};

/// By the number that EXIF and TIFF give it, from 1 to 8. Any other number means no turn.
ExifTurn exif_turn(std::uint32_t number);
/// From the EXIF data of a PNG or a WebP, which libav reads only in some releases.
ExifTurn orientation_in(std::string_view exif);
/// For a JPEG.
ExifTurn orientation_of(const AVFrame& frame);
/// For a video, as a phone that is held upright records it.
ExifTurn orientation_of(const AVStream& stream);
Image upright(Image image, ExifTurn turn);

}  // namespace letterstrings
