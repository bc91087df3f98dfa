#pragma once

#include <span>
#include <vector>

#include "base/image.h"
#include "raster/draw_list.h"

/// Discs and strokes. A pixel's value depends on the item and the pixel's place alone.
namespace letterstrings {

PixelBox bounds(const DiscItem& disc);
/// `part` is at most a tile high.
void draw_disc(const DiscItem& disc, const PixelBox& part, Image& image);

/// A segment of a stroke, and a tile that it or its glow reaches.
struct Crossing {
  int row = 0;
  int column = 0;
  int segment = 0;

  [[nodiscard]] PixelBox tile() const {
    return {column * kTileSize, row * kTileSize, (column + 1) * kTileSize, (row + 1) * kTileSize};
  }
  friend auto operator<=>(const Crossing&, const Crossing&) = default;
};

/// Those inside the picture, sorted, so that each tile's lie together.
std::vector<Crossing> crossings_of(const StrokeItem& stroke, Size picture);

/// Draws the glow and then the stroke in one tile, given all the crossings of that tile.
void draw_stroke_tile(const StrokeItem& stroke, std::span<const Crossing> crossings, Image& image);

}  // namespace letterstrings
