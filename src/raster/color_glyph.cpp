#include "raster/color_glyph.h"

#include <algorithm>

#include "raster/blend.h"

namespace letterstrings {

void draw_color_glyph(const GlyphSet& glyphs, const GlyphItem& item, const PixelBox& part,
                      Image& image) {
  const Rect& box = glyphs[item.glyph].box;
  const double scale = item.scale;
  const Image& picture = glyphs.picture(glyphs[item.glyph].picture, box.width() * scale);
  const Vec2 density{picture.width() / std::max(box.width(), 1e-9),
                     picture.height() / std::max(box.height(), 1e-9)};
  const Vec2 right = right_of(item);
  const Vec2 back = Vec2{right.x, -right.y} * (1 / (scale * scale));
  for (int y = part.top; y < part.bottom; ++y) {
    for (int x = part.left; x < part.right; ++x) {
      const Vec2 at = turned(Vec2{x + 0.5, y + 0.5} - origin_of(item), back);
      const double inside =
          std::min({at.x - box.left, box.right - at.x, at.y - box.top, box.bottom - at.y});
      const double cover = std::min(inside * scale + 0.5, 1.0);
      if (cover <= 0) continue;
      Color pixel;
      sample_row(picture, (at.x - box.left) * density.x, 0, (at.y - box.top) * density.y, 1,
                 &pixel);
      Color& ground = image.row(y)[x];
      ground = overlaid(ground, pixel, round_to_int(cover * item.color.a));
    }
  }
}

}  // namespace letterstrings
