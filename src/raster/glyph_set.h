#pragma once

#include <memory>
#include <vector>

#include <map>
#include "base/image.h"
#include "base/outline.h"
#include "raster/draw_list.h"

namespace letterstrings {

/// Outlines at their size in pixels, each under a number. They turn about their origin. Pictures
/// have numbers of their own.
class GlyphSet {
 public:
  struct Glyph {
    Polygons polygons;
    Polygons rough_polygons;  ///< For up to twice its own size; empty if the others are no finer.
    Rect box;
    double radius = 0;  ///< To its farthest point.
    int picture = -1;   ///< Of a colour glyph, which fills its box with this.
  };

  /// Its curves stay smooth when it is drawn up to `most_scale` times as large.
  int add(const Outline& pixels, double most_scale = 1);

  /// A colour glyph takes only the opacity of an item's colour.
  int add(const GlyphShape& pixels, double most_scale = 1);

  /// Returns the picture's number.
  int add_picture(Image picture);
  /// The smallest copy of a picture that is at least `width` pixels wide, or else the picture.
  [[nodiscard]] const Image& picture(int number, double width) const;

  /// `right` is a unit vector. A scaled glyph is rasterised at that size. One that moves `pace`
  /// pixels in a sixtieth of a second is rounded more coarsely, by at most a quarter of that, which
  /// nobody can see; so fast glyphs share few bitmaps.
  [[nodiscard]] GlyphItem place(int glyph, Vec2 pixels, Vec2 right, Color color, double scale = 1,
                                double pace = 0) const;
  /// No finer than the item's size needs.
  [[nodiscard]] const Polygons& polygons(const GlyphItem& item) const;
  /// Every pixel that the item may touch.
  [[nodiscard]] PixelBox bounds(const GlyphItem& item) const;
  [[nodiscard]] const Glyph& operator[](int glyph) const { return glyphs_[glyph]; }

 private:
  std::vector<Glyph> glyphs_;
  std::vector<std::shared_ptr<const std::vector<Image>>>
      pictures_;  ///< Each at ever smaller sizes.
  std::map<std::shared_ptr<const Image>, int> glyph_pictures_;
};

inline Vec2 origin_of(const GlyphItem& item) {
  return Vec2{static_cast<double>(item.x), static_cast<double>(item.y)} * (1.0 / kSubpixels);
}

/// As long as the item's scale.
inline Vec2 right_of(const GlyphItem& item) {
  return unit_or({static_cast<double>(item.right_x), static_cast<double>(item.right_y)}, {1, 0}) *
         item.scale;
}

}  // namespace letterstrings
