#include "shape/mask.h"

#include "raster/blend.h"
#include "raster/fill.h"
#include "shape/enlarge.h"

namespace letterstrings {

namespace {

void add_picture(const GlyphShape& glyph, Mask& mask) {
  const Rect area = glyph.bounds();
  const PixelBox box =
      mask.artwork.box().clipped({round_to_int(area.left), round_to_int(area.top),
                                  round_to_int(area.right), round_to_int(area.bottom)});
  if (box.empty()) return;
  const Image sized = enlarged_crisply(*glyph.picture, {box.width(), box.height()});
  for (int y = box.top; y < box.bottom; ++y) {
    for (int x = box.left; x < box.right; ++x) {
      Color& pixel = mask.artwork.row(y)[x];
      pixel = overlaid(pixel, sized.row(y - box.top)[x - box.left], 255);
      mask.coverage.row(y)[x] = pixel.a;
    }
  }
  mask.pictured.push_back(box);
}

}  // namespace

Mask mask_from_outlines(const std::vector<Outline>& outlines, int pixels) {
  std::vector<GlyphShape> glyphs;
  glyphs.reserve(outlines.size());
  for (const Outline& outline : outlines) glyphs.push_back({outline});
  return mask_from_glyphs(glyphs, pixels);
}

Mask mask_from_glyphs(const std::vector<GlyphShape>& glyphs, int pixels) {
  Outline all;
  for (const GlyphShape& glyph : glyphs) all.append(glyph.outline);
  const Rect rough = all.bounds();
  Rect box;
  for (const auto& polygon : all.flattened(std::max(rough.width(), rough.height()) * 1e-5)) {
    for (const Vec2 point : polygon) box.include(point);
  }
  const double scale = pixels / std::max({box.width(), box.height(), 1e-9});
  Mask mask{
      Coverage({round_to_int(box.width() * scale) + 3, round_to_int(box.height() * scale) + 3}),
      {}};
  const Vec2 corner{1 - box.left * scale, 1 - box.top * scale};
  // One at a time, since overlapping outlines of opposite winding would cancel.
  for (const GlyphShape& glyph : glyphs) {
    if (glyph.picture) continue;
    const Outline placed = glyph.outline.placed({scale, scale}, corner);
    const Rect area = placed.bounds();
    const int left = static_cast<int>(std::floor(area.left)) - 1;
    const int top = static_cast<int>(std::floor(area.top)) - 1;
    const Coverage part =
        fill_outline(placed.placed({1, 1}, {double(-left), double(-top)}),
                     {round_to_int(area.width()) + 4, round_to_int(area.height()) + 4});
    const PixelBox shared =
        mask.coverage.box().clipped({left, top, left + part.width(), top + part.height()});
    for (int y = shared.top; y < shared.bottom; ++y) {
      for (int x = shared.left; x < shared.right; ++x) {
        std::uint8_t& value = mask.coverage.row(y)[x];
        value = static_cast<std::uint8_t>(std::min(255, value + part.row(y - top)[x - left]));
      }
    }
  }
  mask.artwork = Image(mask.coverage.size());
  std::transform(mask.coverage.row(0), mask.coverage.row(mask.coverage.height()),
                 mask.artwork.row(0), [](std::uint8_t cover) {
                   return Color{cover, cover, cover, cover};
                 });
  for (const GlyphShape& glyph : glyphs) {
    if (glyph.picture) add_picture(glyph.placed({scale, scale}, corner), mask);
  }
  if (!mask.pictured.empty()) mask.colors = mask.artwork;
  return mask;
}

}  // namespace letterstrings
