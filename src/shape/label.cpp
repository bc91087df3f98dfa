#include "shape/label.h"

namespace letterstrings {
namespace {

/// Where the two go, with the shape's height for a unit.
struct Lockup {
  Rect shape;
  Rect word;
  Vec2 size;
};

/// `word` is in ems.
Lockup arrange(const Mask& shape, const std::vector<GlyphShape>& word, LabelSide side) {
  Outline all;
  for (const GlyphShape& glyph : word) all.append(glyph.outline);
  const Vec2 ems{all.bounds().width(), all.bounds().height()};
  const double width = double(shape.coverage.width()) / shape.coverage.height();
  const auto at = [](Vec2 corner, Vec2 size) {
    return Rect{corner.x, corner.y, corner.x + size.x, corner.y + size.y};
  };
  if (side == LabelSide::kRight) {
    const Vec2 size = ems * std::min({0.68, 0.9 / ems.y, 3.6 / ems.x});
    const double left = width + 0.16;
    return {at({}, {width, 1}), at({left, (1 - size.y) / 2}, size), {left + size.x, 1}};
  }
  const Vec2 size = ems * std::min({0.52, 0.8 / ems.y, std::max(1.7, 1.1 * width) / ems.x});
  const double wider = std::max(width, size.x);
  return {at({(wider - width) / 2, 0}, {width, 1}),
          at({(wider - size.x) / 2, 1.12}, size),
          {wider, 1.12 + size.y}};
}

void paste(const Image& from, const PixelBox& box, Image& to) {
  const Image sized = resampled(from, from.box(), {box.width(), box.height()});
  for (int y = 0; y < sized.height(); ++y)
    std::copy_n(sized.row(y), sized.width(), to.row(box.top + y) + box.left);
}

void paste(const Mask& from, const PixelBox& box, Mask& to) {
  const Image& artwork = from.artwork;
  paste(artwork, box, to.artwork);
  const auto across = [&](int x) { return box.left + x * box.width() / artwork.width(); };
  const auto down = [&](int y) { return box.top + y * box.height() / artwork.height(); };
  for (const PixelBox& part : from.pictured)
    to.pictured.push_back(
        {across(part.left), down(part.top), across(part.right), down(part.bottom)});
}

}  // namespace

LabelSide best_label_side(const Mask& shape, const std::vector<GlyphShape>& word, double aspect) {
  const auto filled = [&](LabelSide side) {
    const Vec2 size = arrange(shape, word, side).size;
    return std::min(size.x / size.y / aspect, aspect * size.y / size.x);
  };
  return filled(LabelSide::kRight) > filled(LabelSide::kBelow) ? LabelSide::kRight
                                                               : LabelSide::kBelow;
}

Mask with_label(const Mask& shape, const std::vector<GlyphShape>& word, LabelSide side) {
  const Lockup lockup = arrange(shape, word, side);
  const double scale = 1.5 * kMaskPixels / std::max(lockup.size.x, lockup.size.y);
  const auto pixels = [&](const Rect& area) {
    const int left = round_to_int(area.left * scale);
    const int top = round_to_int(area.top * scale);
    return PixelBox{left, top, std::max(left + 1, round_to_int(area.right * scale)),
                    std::max(top + 1, round_to_int(area.bottom * scale))};
  };
  const PixelBox shape_box = pixels(lockup.shape);
  const PixelBox word_box = pixels(lockup.word);
  const Size size{std::max(shape_box.right, word_box.right),
                  std::max(shape_box.bottom, word_box.bottom)};
  Mask mask{.coverage = Coverage(size), .artwork = Image(size)};
  paste(shape, shape_box, mask);
  paste(mask_from_glyphs(word, std::max(word_box.width(), word_box.height())), word_box, mask);
  Image solid = mask.artwork;
  mask.translucent = shape.translucent;
  if (mask.translucent) paste(shape.colors, shape_box, solid);
  std::transform(solid.row(0), solid.row(size.height), mask.coverage.row(0),
                 [](Color pixel) { return pixel.a; });
  if (!mask.pictured.empty()) mask.colors = std::move(solid);
  return mask;
}

}  // namespace letterstrings
