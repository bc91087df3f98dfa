#pragma once

#include <optional>

#include "raster/draw_list.h"

namespace letterstrings {

/// Every pixel that the face or its shadow may touch.
PixelBox bounds(const FaceItem& face);

/// Blends the face into `part` of the image.
void draw_face(const FaceItem& face, const Image& picture, const PixelBox& part, Image& image);

/// Every pixel in which two faces may differ, if they differ only in what they show. Else nothing.
std::optional<PixelBox> changed_picture(const FaceItem& before, const FaceItem& after);

}  // namespace letterstrings
