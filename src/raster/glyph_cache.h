#pragma once

#include <cstdint>
#include <vector>

#include "raster/draw_list.h"
#include "raster/fill.h"

namespace letterstrings {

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

}  // namespace letterstrings
