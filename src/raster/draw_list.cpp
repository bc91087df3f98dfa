#include "raster/draw_list.h"

#include "raster/fill.h"

namespace letterstrings {
namespace {

constexpr double kMostRoughScale = 2;

/// The steps to a pixel in which a glyph at this pace is placed: from `kSubpixels` down to a half.
double steps_at(double pace) {
  double steps = kSubpixels;
  while (steps > 0.5 && pace * steps >= 4) steps /= 2;
  return steps;
}

std::vector<Image> halvings_of(Image picture) {
  std::vector<Image> copies;
  copies.push_back(std::move(picture));
  while (copies.back().width() > 4) {
    const Image& last = copies.back();
    copies.push_back(resized(last, last.box(), {(last.width() + 1) / 2, (last.height() + 1) / 2}));
  }
  return copies;
}

}  // namespace

int Atlas::add(const Outline& pixels, double most_scale) {
  // Chords cut ink off a curve, which shows sooner in a tiny glyph.
  const Rect rough = pixels.bounds();
  const double flatness =
      rough.empty() ? kFlatness
                    : std::min(kFlatness / most_scale, (rough.width() + rough.height()) / 250);
  Glyph& glyph = glyphs_.emplace_back(Glyph{pixels.flattened(std::max(flatness, 1e-3))});
  if (most_scale > kMostRoughScale) glyph.rough_polygons = pixels.flattened(kFlatness);
  for (const auto& polygon : glyph.polygons) {
    for (const Vec2 point : polygon) {
      glyph.box.include(point);
      glyph.radius = std::max(glyph.radius, length(point));
    }
  }
  return static_cast<int>(glyphs_.size()) - 1;
}

int Atlas::add(const GlyphShape& pixels, double most_scale) {
  const int number = add(pixels.outline, most_scale);
  if (!pixels.picture) return number;
  const auto [entry, fresh] = glyph_pictures_.try_emplace(pixels.picture);
  if (fresh) entry->second = add_picture(*pixels.picture);
  glyphs_[number].picture = entry->second;
  return number;
}

int Atlas::add_picture(Image picture) {
  pictures_.push_back({.kept = std::make_shared<const Copies>(halvings_of(std::move(picture)))});
  return static_cast<int>(pictures_.size()) - 1;
}

int Atlas::add_exact_picture(Image picture) {
  auto copies = std::make_shared<Copies>();
  copies->push_back(std::move(picture));
  pictures_.push_back({.kept = std::move(copies)});
  return static_cast<int>(pictures_.size()) - 1;
}

int Atlas::add_picture(std::function<Image()> make) {
  pictures_.push_back({.make = std::move(make)});
  return static_cast<int>(pictures_.size()) - 1;
}

std::shared_ptr<const Image> Atlas::picture(int number, double width) const {
  const Picture& picture = pictures_[number];
  std::shared_ptr<const Copies> copies = picture.kept;
  if (!copies)
    copies =
        made_pictures_->get(std::to_string(number), [&] { return halvings_of(picture.make()); });
  const auto too_small = std::find_if(copies->begin() + 1, copies->end(),
                                      [&](const Image& copy) { return copy.width() < width; });
  return {copies, &*std::prev(too_small)};
}

GlyphItem Atlas::place(int glyph, Vec2 pixels, Vec2 right, Color color, double scale,
                       double pace) const {
  const double steps = steps_at(pace);
  const int phases = std::max(1, static_cast<int>(steps));
  const Vec2 at = kDrawableArea.clamp(pixels) * phases;
  // Sizes and turns come in steps that move the glyph's farthest point by one such step.
  const double reach = glyphs_[glyph].radius * steps;
  const double fewest = std::max(2 * steps, 4.0);
  const double sizes = std::ceil(std::max(reach, fewest));
  scale = std::floor(scale * sizes + 0.5) / sizes;
  right = right * std::clamp(reach * scale, fewest, 32000.0);
  return {glyph,
          round_to_int(at.x) * (kSubpixels / phases),
          round_to_int(at.y) * (kSubpixels / phases),
          static_cast<std::int16_t>(round_to_int(right.x)),
          static_cast<std::int16_t>(round_to_int(right.y)),
          color,
          static_cast<float>(scale)};
}

const Polygons& Atlas::polygons(const GlyphItem& item) const {
  const Glyph& glyph = glyphs_[item.glyph];
  return item.scale <= kMostRoughScale && !glyph.rough_polygons.empty() ? glyph.rough_polygons
                                                                        : glyph.polygons;
}

PixelBox Atlas::bounds(const GlyphItem& item) const {
  const Rect& box = glyphs_[item.glyph].box;
  if (box.empty() || item.color.a == 0 || item.scale == 0) return {};
  // Worked out from the sub-pixel part alone, so that it fits a cached bitmap wherever that lands.
  const int x = item.x >> 3;
  const int y = item.y >> 3;
  static_assert(kSubpixels == 1 << 3);
  const Vec2 right = right_of(item);
  const Vec2 centre = turned(box.centre(), right) +
                      Vec2{(item.x & 7) / double{kSubpixels}, (item.y & 7) / double{kSubpixels}};
  const double half_x = (box.width() * std::abs(right.x) + box.height() * std::abs(right.y)) / 2;
  const double half_y = (box.width() * std::abs(right.y) + box.height() * std::abs(right.x)) / 2;
  const auto below = [](double value) { return static_cast<int>(std::floor(value - 1e-3)); };
  const auto above = [](double value) { return static_cast<int>(std::ceil(value + 1e-3)); };
  return {x + below(centre.x - half_x), y + below(centre.y - half_y), x + above(centre.x + half_x),
          y + above(centre.y + half_y)};
}

}  // namespace letterstrings
