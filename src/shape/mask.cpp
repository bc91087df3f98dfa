#include "shape/mask.h"

#include "raster/fill.h"

namespace letterstrings {

Mask mask_from_outlines(const std::vector<Outline>& outlines, int pixels) {
  Outline all;
  for (const Outline& outline : outlines) all.append(outline);
  const Rect rough = all.bounds();
  Rect box;
  for (const auto& polygon : all.flattened(std::max(rough.width(), rough.height()) * 1e-5)) {
    for (const Vec2 point : polygon) box.include(point);
  }
  const double scale = pixels / std::max({box.width(), box.height(), 1e-9});
  Mask mask{
      Coverage({round_to_int(box.width() * scale) + 3, round_to_int(box.height() * scale) + 3}),
      {}};
  // One at a time, since overlapping outlines of opposite winding would cancel.
  for (const Outline& outline : outlines) {
    const Outline placed =
        outline.placed({scale, scale}, {1 - box.left * scale, 1 - box.top * scale});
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
  return mask;
}

}  // namespace letterstrings
