#pragma once

#include "raster/glyph_set.h"

namespace letterstrings {

/// Blends a glyph that is a picture into `part` of the image.
void draw_color_glyph(const GlyphSet& glyphs, const GlyphItem& item, const PixelBox& part,
                      Image& image);

}  // namespace letterstrings
