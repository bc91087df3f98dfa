#pragma once

#include "raster/draw_list.h"

namespace letterstrings {

/// Every pixel that the face or its shadow may touch.
PixelBox bounds(const FaceItem& face);

/// Blends the face into `part` of the image.
void draw_face(const FaceItem& face, const Image& picture, const PixelBox& part, Image& image);

}  // namespace letterstrings
