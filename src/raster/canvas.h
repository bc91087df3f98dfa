#pragma once

#include <vector>

#include "base/image.h"
#include "raster/backdrop.h"
#include "raster/glyph_cache.h"
#include "raster/picture_cache.h"
#include "raster/strokes.h"
#include "raster/tile_set.h"

namespace letterstrings {

/// A frame buffer that remembers the list that it shows, and redraws only the tiles in which the
/// next list differs. Its pixels are those of a fresh canvas, whatever it drew before.
class Canvas {
 public:
  /// Both must outlive the canvas.
  Canvas(const Backdrop& backdrop, const GlyphSet& glyphs);

  const Frame& draw(const DrawList& list);

  /// About how much memory a canvas of this size takes.
  static std::size_t bytes_for(Size size);

 private:
  /// Marks the tiles that the item touches. Returns its bounds; a stroke has none.
  PixelBox mark(const DrawItem& item);
  void paint(const GlyphItem& glyph, const PixelBox& box);
  void paint(const DiscItem& disc, const PixelBox& box);
  void paint(const StrokeItem& stroke, const PixelBox& box);
  void paint(const PatchItem& patch, const PixelBox& box);
  void paint(const GroundItem& ground, const PixelBox& box);

  const Backdrop* backdrop_;
  const GlyphSet* glyphs_;
  GlyphCache cache_;
  PictureCache pictures_;
  Frame frame_;
  DrawList shown_;
  std::vector<PixelBox> bounds_;  ///< Of each item shown.
  TileSet dirty_;
  std::vector<Crossing> crossings_;
};

}  // namespace letterstrings
