#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <list>
#include <vector>

#include "base/image.h"
#include "raster/background.h"
#include "raster/draw_list.h"
#include "raster/fill.h"
#include "raster/strokes.h"

namespace letterstrings {

/// Some of a picture's tiles.
class TileSet {
 public:
  explicit TileSet(Size pixels)
      : limit_{0, 0, pixels.width, pixels.height},
        columns_((pixels.width + kTileSize - 1) / kTileSize),
        marks_(static_cast<std::size_t>(columns_) * ((pixels.height + kTileSize - 1) / kTileSize)) {
  }

  /// Until the next call, all else sees only this part of the picture.
  void limit_to(const PixelBox& part) { limit_ = part; }
  [[nodiscard]] const PixelBox& limit() const { return limit_; }
  void clear() { std::fill(marks_.begin(), marks_.end(), 0); }

  /// Adds every tile that the box touches.
  void add(const PixelBox& box) {
    for_each_row(box, [&](const PixelBox& /*band*/, int first, int end) {
      std::fill(marks_.begin() + first, marks_.begin() + end, 1);
    });
  }

  /// Like `for_each_part`, but in one piece if all of the box is in the set.
  template <typename Visit>
  void for_whole_or_each_part(const PixelBox& box, const Visit& visit) const {
    bool all = true;
    bool any = false;
    for_each_row(box, [&](const PixelBox& /*band*/, int first, int end) {
      for (int tile = first; tile < end; ++tile) {
        all &= marks_[tile] != 0;
        any |= marks_[tile] != 0;
      }
    });
    if (any) all ? visit(box.clipped(limit_)) : for_each_part(box, visit);
  }

  /// Calls `visit` with the parts of `box` that lie in the set, joining neighbours in a row.
  template <typename Visit>
  void for_each_part(const PixelBox& box, const Visit& visit) const {
    for_each_row(box, [&](const PixelBox& band, int first, int end) {
      const int row_start = first - band.left / kTileSize;
      for (int tile = first; tile < end; ++tile) {
        if (marks_[tile] == 0) continue;
        const int left = (tile - row_start) * kTileSize;
        while (tile < end && marks_[tile] != 0) ++tile;
        visit(band.clipped({left, band.top, (tile - row_start) * kTileSize, band.bottom}));
      }
    });
  }

 private:
  /// Cuts the visible part of `box` into bands, one for each row of tiles, with their indices.
  template <typename Visit>
  void for_each_row(PixelBox box, const Visit& visit) const {
    box = box.clipped(limit_);
    if (box.empty()) return;
    for (int row = box.top / kTileSize; row * kTileSize < box.bottom; ++row) {
      visit(box.clipped({box.left, row * kTileSize, box.right, (row + 1) * kTileSize}),
            row * columns_ + box.left / kTileSize,
            row * columns_ + (box.right + kTileSize - 1) / kTileSize);
    }
  }

  PixelBox limit_;
  int columns_;
  std::vector<std::uint8_t> marks_;
};

/// Coverage bitmaps by glyph, size, turn and sub-pixel position. A bitmap is drawn from its key
/// alone, so what the cache holds cannot change a pixel.
///
/// It has two generations. When the young one fills, it becomes the old one; a bitmap found in the
/// old one is copied back. So memory is bounded, and what is in use stays.
class GlyphCache {
 public:
  GlyphCache(const Atlas& atlas, std::size_t bytes);

  /// Rows as wide as `bounds`, the item's own. Valid until the next call.
  const std::uint8_t* coverage(const GlyphItem& item, const PixelBox& bounds);

 private:
  struct Key {
    std::uint32_t glyph_and_phase = 0;
    std::uint32_t direction = 0;  ///< Never 0 for a real item.
    std::uint32_t scale = 0;
    friend bool operator==(Key, Key) = default;
  };
  struct Entry {
    Key key;
    std::uint32_t offset = 0;
  };
  /// Open addressing, at most half full.
  struct Generation {
    std::vector<Entry> table;
    std::vector<std::uint8_t> bitmaps;
    std::size_t entries = 0;
    std::size_t used = 0;

    Entry& slot(Key key);
  };

  const Atlas* atlas_;
  std::size_t generation_bytes_;
  Generation young_;
  Generation old_;
  Filler filler_;
};

/// The last few pictures that were drawn, resampled where they lie on the canvas. Each is made from
/// its placing alone, so what the cache holds cannot change a pixel. Its rows are made when they
/// are first needed, so those that never show cost nothing.
class PictureCache {
 public:
  PictureCache(const Atlas& atlas, Size canvas) : atlas_(&atlas), canvas_(canvas) {}

  /// The pixels of a picture that fall in a part of the canvas. Valid until the next call.
  struct Window {
    PixelBox box;                   ///< No larger than the part; it may be empty.
    const Color* pixels = nullptr;  ///< At the box's top left.
    int stride = 0;
  };

  Window window(const PlacedPicture& placed, PixelShift shift, const PixelBox& part);
  /// A picture that has not been drawn for a whole frame gives its memory to the next new one.
  void start_frame();

 private:
  struct Layer {
    PlacedPicture placed;
    PixelBox box;
    Image pixels;           ///< At least as large as the box.
    std::int64_t used = 0;  ///< The frame in which it last was.
    std::shared_ptr<const Image> source;
    std::vector<int> across;  ///< Each column's place in the source.
    std::vector<int> down;    ///< Each row's.
    std::vector<bool> made;   ///< For each row of tiles, from the top of the box.
  };

  Layer& layer_for(const PlacedPicture& placed);
  void place(const PlacedPicture& placed, Layer& layer) const;

  const Atlas* atlas_;
  Size canvas_;
  std::list<Layer> layers_;  ///< The latest first.
  std::int64_t frame_ = 0;
};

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
  /// The same for one item, whose reach it brings up to date.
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
  GlyphCache cache_;
  PictureCache pictures_;
  Frame frame_;
  DrawList shown_;
  std::vector<Reach> reaches_;                   ///< Of each item in `shown_`.
  std::vector<std::vector<std::size_t>> bands_;  ///< The items that reach into each.
  TileSet dirty_;
  std::vector<std::uint8_t> scratch_;
};

}  // namespace letterstrings
