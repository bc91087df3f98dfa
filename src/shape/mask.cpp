#include "shape/mask.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "base/portable_math.h"
#include "raster/blend.h"
#include "raster/fill.h"

namespace letterstrings {
namespace {

/// Doubling by steps rounds off the corners that one straight blend would leave.
Image smoothly(Image image, Size size) {
  while (image.width() < size.width) {
    const Size next{std::min(2 * image.width(), size.width),
                    std::min(2 * image.height(), size.height)};
    image = resampled(image, image.box(), next);
  }
  return resized(image, image.box(), size);
}

/// Each channel is the one that `pick` keeps of a pixel's and its eight neighbours'.
template <typename Pick>
Image extremes(const Image& image, const Pick& pick) {
  Image result = image;
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      Color& kept = result.row(y)[x];
      const PixelBox near = image.box().clipped({x - 1, y - 1, x + 2, y + 2});
      for (int v = near.top; v < near.bottom; ++v) {
        for (int u = near.left; u < near.right; ++u) {
          const Color c = image.row(v)[u];
          kept = {pick(kept.r, c.r), pick(kept.g, c.g), pick(kept.b, c.b), pick(kept.a, c.a)};
        }
      }
    }
  }
  return result;
}

}  // namespace

Image enlarged_crisply(const Image& image, Size size) {
  const double steepness = std::min(0.5 * size.width / image.width(), 4.0);
  if (steepness <= 1) return resampled(image, image.box(), size);
  Image result = smoothly(image, size);
  const Image lows = smoothly(extremes(image, std::ranges::min), size);
  const Image highs = smoothly(extremes(image, std::ranges::max), size);
  // A value moves towards the nearer of the extremes round it. In a gradient it is half way, and
  // stays.
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      Color& pixel = result.row(y)[x];
      const auto sharpened = [&](std::uint8_t Color::*channel, double most) {
        const double low = lows.row(y)[x].*channel;
        const double high = highs.row(y)[x].*channel;
        const double value = mix((low + high) / 2, pixel.*channel, steepness);
        return static_cast<std::uint8_t>(
            round_to_int(std::min({std::max(value, low), high, most})));
      };
      const std::uint8_t alpha = sharpened(&Color::a, 255);
      pixel = {sharpened(&Color::r, alpha), sharpened(&Color::g, alpha),
               sharpened(&Color::b, alpha), alpha};
    }
  }
  return result;
}

namespace {

void add_picture(const GlyphShape& glyph, Mask& mask) {
  const PixelBox box = mask.artwork.box().clipped(rounded(glyph.bounds()));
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

namespace {

/// Where a shape and its label go. The shape is one unit tall.
struct Lockup {
  Rect shape;
  Rect word;
  Vec2 size;
};

Vec2 size_in_ems(const std::vector<GlyphShape>& word) {
  Outline all;
  for (const GlyphShape& glyph : word) all.append(glyph.outline);
  return all.bounds().size();
}

/// `word` is in ems.
Lockup arrange(const Mask& shape, const std::vector<GlyphShape>& word, LabelSide side,
               double least_aspect = 0) {
  const Vec2 ems = size_in_ems(word);
  const double width = double(shape.coverage.width()) / shape.coverage.height();
  if (side == LabelSide::kRight) {
    const double left = width + 0.16;
    const double em = std::clamp((least_aspect - left) / ems.x, 0.68, 1.05);
    const Vec2 size = ems * std::min({em, 0.9 / ems.y, 3.6 / ems.x});
    return {Rect::at({}, {width, 1}), Rect::at({left, (1 - size.y) / 2}, size), {left + size.x, 1}};
  }
  const Vec2 size = ems * std::min({0.52, 0.8 / ems.y, std::max(1.7, 1.1 * width) / ems.x});
  const double wider = std::max(width, size.x);
  return {Rect::at({(wider - width) / 2, 0}, {width, 1}),
          Rect::at({(wider - size.x) / 2, 1.12}, size),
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

struct PlacedMask {
  const Mask* mask = nullptr;
  Rect area;
};

/// Masks and a word, which may be empty, in their areas of a box of this size.
Mask joined_masks(const std::vector<PlacedMask>& shapes, const std::vector<GlyphShape>& word,
                  const Rect& word_area, Vec2 size) {
  const double scale = 1.5 * kMaskPixels / std::max(size.x, size.y);
  const auto pixels = [&](const Rect& area) {
    const int left = round_to_int(area.left * scale);
    const int top = round_to_int(area.top * scale);
    return PixelBox{left, top, std::max(left + 1, round_to_int(area.right * scale)),
                    std::max(top + 1, round_to_int(area.bottom * scale))};
  };
  const PixelBox word_box = pixels(word_area);
  PixelBox all = word_box;
  for (const PlacedMask& shape : shapes) all = joined(all, pixels(shape.area));
  Mask mask{.coverage = Coverage({all.right, all.bottom}),
            .artwork = Image({all.right, all.bottom})};
  for (const auto& [shape, area] : shapes) paste(*shape, pixels(area), mask);
  if (!word.empty())
    paste(mask_from_glyphs(word, std::max(word_box.width(), word_box.height())), word_box, mask);
  Image solid = mask.artwork;
  for (const auto& [shape, area] : shapes) {
    mask.translucent |= shape->translucent;
    mask.whole |= shape->whole;
    if (shape->translucent) paste(shape->colors, pixels(area), solid);
  }
  std::transform(solid.row(0), solid.row(all.bottom), mask.coverage.row(0),
                 [](Color pixel) { return pixel.a; });
  if (!mask.pictured.empty()) mask.colors = std::move(solid);
  return mask;
}

/// The size at which a shape looks as large as a filled square of side 1. The eye goes mostly by
/// the area of its box, and partly by that of its ink.
Vec2 balanced_size(const Mask& mask) {
  const Coverage& cover = mask.coverage;
  const double box = double(cover.width()) * cover.height();
  const double filled = std::accumulate(cover.row(0), cover.row(cover.height()), 0.0) / 255 / box;
  constexpr double kLeastFilled = 0.2;  // Line art would otherwise grow without bound.
  const double side = std::sqrt(box) * portable::root(std::max(filled, kLeastFilled), 6);
  return Vec2{double(cover.width()), double(cover.height())} * (1 / side);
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

Mask with_label(const Mask& shape, const std::vector<GlyphShape>& word, LabelSide side,
                double least_aspect) {
  const Lockup lockup = arrange(shape, word, side, least_aspect);
  return joined_masks({{&shape, lockup.shape}}, word, lockup.word, lockup.size);
}

Mask paired(const Mask& first, const Mask& second, const std::vector<GlyphShape>& sign,
            double aspect) {
  // In the units of `balanced_size`.
  constexpr double kSignSide = 0.24;
  constexpr double kMostSignWidth = 0.6;
  const double gap = sign.empty() ? 0.3 : 0.22;
  Vec2 sign_size;
  if (!sign.empty()) {
    const Vec2 ems = size_in_ems(sign);
    sign_size = ems * std::min(kSignSide / ems.y, kMostSignWidth / ems.x);
  }
  const std::array<Vec2, 3> sizes = {balanced_size(first), sign_size, balanced_size(second)};
  const double gaps = sign.empty() ? gap : 2 * gap;
  const Vec2 sum = sizes[0] + sizes[1] + sizes[2] + Vec2{gaps, gaps};
  const Vec2 most{std::ranges::max(sizes, {}, &Vec2::x).x, std::ranges::max(sizes, {}, &Vec2::y).y};
  const bool stacked = std::max(most.x / aspect, sum.y) < std::max(sum.x / aspect, most.y);
  const Vec2 whole = stacked ? Vec2{most.x, sum.y} : Vec2{sum.x, most.y};
  std::array<Rect, 3> areas;
  double along = 0;
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    const Vec2 corner =
        stacked ? Vec2{(whole.x - sizes[i].x) / 2, along} : Vec2{along, (whole.y - sizes[i].y) / 2};
    areas[i] = Rect::at(corner, sizes[i]);
    along += (stacked ? sizes[i].y : sizes[i].x) + gaps / 2;
  }
  Mask mask = joined_masks({{&first, areas[0]}, {&second, areas[2]}}, sign, areas[1], whole);
  const double scale = mask.coverage.width() / whole.x;
  mask.second = Rect::at(areas[2].corner() * scale, areas[2].size() * scale);
  if (!sign.empty()) mask.sign = Rect::at(areas[1].corner() * scale, areas[1].size() * scale);
  return mask;
}

}  // namespace letterstrings
