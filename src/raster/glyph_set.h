#pragma once

#include <vector>

#include "base/outline.h"
#include "raster/draw_list.h"

namespace letterstrings {

/// Outlines at their size in pixels, each under a number. They turn about their origin.
class GlyphSet {
 public:
  struct Glyph {
    std::vector<std::vector<Vec2>> polygons;
    Rect box;
    double radius = 0;  ///< To its farthest point.
  };

  int add(const Outline& pixels);

  /// `right` is a unit vector.
  [[nodiscard]] GlyphItem place(int glyph, Vec2 pixels, Vec2 right, Color color) const;
  /// Every pixel that the item may touch.
  [[nodiscard]] PixelBox bounds(const GlyphItem& item) const;
  [[nodiscard]] const Glyph& operator[](int glyph) const { return glyphs_[glyph]; }

 private:
  std::vector<Glyph> glyphs_;
};

inline Vec2 origin_of(const GlyphItem& item) {
  return Vec2{static_cast<double>(item.x), static_cast<double>(item.y)} * (1.0 / kSubpixels);
}

inline Vec2 right_of(const GlyphItem& item) {
  return unit_or({static_cast<double>(item.right_x), static_cast<double>(item.right_y)}, {1, 0});
}

}  // namespace letterstrings
