#pragma once

#include <list>

#include "raster/glyph_set.h"

namespace letterstrings {

/// The last few pictures that were drawn, resampled where they lie on the canvas. Each is made from
/// its placing alone, so what the cache holds cannot change a pixel.
class PictureCache {
 public:
  PictureCache(const GlyphSet& glyphs, Size canvas) : glyphs_(&glyphs), canvas_(canvas) {}

  /// Blends the patch's picture into `part` of the image.
  void draw(const PatchItem& patch, const PixelBox& part, Image& image);

 private:
  struct Layer {
    PlacedPicture placed;
    PixelBox box;
    Image pixels;
  };

  const Layer& layer_for(const PlacedPicture& placed);

  const GlyphSet* glyphs_;
  Size canvas_;
  std::list<Layer> layers_;  ///< The latest first.
};

}  // namespace letterstrings
