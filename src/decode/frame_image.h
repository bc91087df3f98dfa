#pragma once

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
};

ExifTurn orientation_of(const AVFrame& frame);
Image upright(Image image, ExifTurn turn);

}  // namespace letterstrings
