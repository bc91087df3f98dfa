#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "base/image.h"
#include "raster/background.h"
#include "raster/draw_list.h"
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
  Canvas(const Background& background, const Atlas& atlas);

  using PartVisitor = std::function<void(const Image&, const PixelBox&)>;

  /// Calls `on_drawn` with each of the frame's changed parts, as soon as that is finished.
  const Frame& draw(const DrawList& list, const PartVisitor& on_drawn = {});

  /// About how much memory a canvas of this size takes.
  static std::size_t bytes_for(Size size);

 private:
  /// Where an item may paint.
  struct Reach {
    PixelBox box;
    std::vector<Crossing> crossings{};  ///< A stroke's, in order.
  };

  /// Takes the list as the one to show, and marks the tiles in which it differs from the last.
  void mark_changes(const DrawList& list);
  /// Marks the tiles in which one item has changed, and brings its reach up to date.
  void mark_change(const DrawItem& before, const DrawItem& after, Reach& reach);
  /// Paints the background of the list that is being drawn.
  void restore(const PixelBox& box);
  [[nodiscard]] Reach reach_of(const DrawItem& item) const;
  void mark(const Reach& reach);
  /// Rows as wide as `box`, the glyph's bounds. Valid until the next call.
  const std::uint8_t* coverage_of(const GlyphItem& glyph, const PixelBox& box);
  void paint(const GlyphItem& glyph, const Reach& reach);
  void paint(const DiscItem& disc, const Reach& reach);
  void paint(const StrokeItem& stroke, const Reach& reach);
  void paint(const PatchItem& patch, const Reach& reach);
  void paint(const CutoutItem& cutout, const Reach& reach);
  void paint(const VeilItem& veil, const Reach& reach);
  void paint(const FaceItem& face, const Reach& reach);
  /// `restore` has painted it already.
  void paint(const BackgroundItem& /*item*/, const Reach& /*reach*/) {}

  const Background* background_;
  const Atlas* atlas_;
  GlyphCache glyphs_;
  PictureCache pictures_;
  Frame frame_;
  DrawList shown_;
  std::vector<Reach> reaches_;                   ///< Of each item in `shown_`.
  std::vector<std::vector<std::size_t>> bands_;  ///< For each, the items that reach into it.
  TileSet dirty_;
  std::vector<std::uint8_t> scratch_;
};

}  // namespace letterstrings
