// Draws a list by repainting only the dirty tiles. The new list is compared with the last one,
// index by index, and an item that differs dirties the tiles under both its old and its new self.
// Those tiles are reset to the background, and every item is painted in order, clipped to them. A
// clean tile is touched by the same items in the same order as before, so it already holds the
// right pixels. The frame is therefore that of a full repaint, whichever list came before.
//
// The picture is drawn in bands, each from its background to its last item, and is handed on while
// it is still in the processor's cache. Waiting for memory takes longer than the blending does.

#include "raster/canvas.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "raster/blend.h"
#include "raster/face.h"
#include "raster/smear.h"

namespace letterstrings {
namespace {

/// Blends a glyph that is a picture into `part` of the image.
void draw_color_glyph(const Atlas& atlas, const GlyphItem& item, const PixelBox& part,
                      Image& image) {
  const Rect& box = atlas[item.glyph].box;
  const double scale = item.scale;
  const std::shared_ptr<const Image> held =
      atlas.picture(atlas[item.glyph].picture, box.width() * scale);
  const Image& picture = *held;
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
      Color& beneath = image.row(y)[x];
      beneath = overlaid(beneath, pixel, round_to_int(cover * item.color.a));
    }
  }
}

/// How much of each pixel in a part of the patch shows.
void cover_patch(const PatchItem& patch, const PixelBox& part,
                 std::vector<std::uint8_t>& coverage) {
  coverage.resize(std::size_t(part.width()) * part.height() + kRowSlack);
  const PixelBox& box = patch.box;
  std::uint8_t* row = coverage.data();
  for (int y = part.top; y < part.bottom; ++y, row += part.width()) {
    const double down = (y + 0.5 - box.top) / box.height();
    const double left = mix(patch.corners[0], patch.corners[2], down);
    const double step = (mix(patch.corners[1], patch.corners[3], down) - left) / box.width();
    const double first = part.left + 0.5 - box.left;
    for (int x = 0, width = part.width(); x < width; ++x)
      row[x] = static_cast<std::uint8_t>(std::min(std::max(left + step * (first + x), 0.0), 255.0));
  }
}

/// How far a veil fades a pixel, out of 255.
int strength_at(const VeilItem& veil, int x, int y) {
  const PixelBox& box = veil.box;
  const Vec2 outside{static_cast<double>(std::max({box.left - x, x + 1 - box.right, 0})),
                     static_cast<double>(std::max({box.top - y, y + 1 - box.bottom, 0}))};
  return round_to_int(veil.opacity * (1 - smoothstep(length(outside) / veil.reach)));
}

/// A band that is 1080 pixels wide, with its background and two pictures, about fills a processor
/// cache of 512 kB.
constexpr int kBandRows = 2 * kTileSize;

std::size_t pixel_count(Size size) { return static_cast<std::size_t>(size.width) * size.height; }

/// Letters grow with the picture, and so must the cache that holds their wobble.
std::size_t cache_bytes(Size size) {
  return std::clamp<std::size_t>(4 * pixel_count(size), 1 << 20, 64 << 20);
}

}  // namespace

Canvas::Canvas(const Background& background, const Atlas& atlas)
    : background_(&background),
      atlas_(&atlas),
      glyphs_(atlas, cache_bytes(background.size())),
      pictures_(atlas, background.size()),
      frame_{Image(background.size()), {}},
      bands_((background.size().height + kBandRows - 1) / kBandRows),
      dirty_(background.size()) {
  dirty_.add(frame_.image.box());
}

std::size_t Canvas::bytes_for(Size size) {
  return pixel_count(size) * sizeof(Color) + cache_bytes(size);
}

const Frame& Canvas::draw(const DrawList& list, const PartVisitor& on_drawn) {
  mark_changes(list);
  pictures_.start_frame();
  frame_.changed.clear();
  const PixelBox whole = frame_.image.box();
  for (int top = 0; const std::vector<std::size_t>& items : bands_) {
    const PixelBox band = whole.clipped({0, top, whole.right, top + kBandRows});
    top = band.bottom;
    dirty_.limit_to(band);
    const std::size_t first = frame_.changed.size();
    dirty_.for_each_part(band, [&](const PixelBox& part) {
      restore(part);
      frame_.changed.push_back(part);
    });
    if (frame_.changed.size() == first) continue;
    for (const std::size_t i : items)
      std::visit([&](const auto& item) { paint(item, reaches_[i]); }, list[i]);
    if (!on_drawn) continue;
    for (const PixelBox& part : std::span(frame_.changed).subspan(first))
      on_drawn(frame_.image, part);
  }
  dirty_.clear();
  return frame_;
}

void Canvas::mark_changes(const DrawList& list) {
  dirty_.limit_to(frame_.image.box());
  for (std::vector<std::size_t>& items : bands_) items.clear();
  for (std::size_t i = list.size(); i < reaches_.size(); ++i) mark(reaches_[i]);
  reaches_.resize(list.size());
  shown_.resize(list.size(), PatchItem{});  // It paints nothing, as its reach says.
  for (std::size_t i = 0; i < list.size(); ++i) {
    if (shown_[i] != list[i]) {
      mark_change(shown_[i], list[i], reaches_[i]);
      shown_[i] = list[i];
    }
    const PixelBox box = reaches_[i].box.clipped(frame_.image.box());
    for (int band = box.top / kBandRows; !box.empty() && band * kBandRows < box.bottom; ++band)
      bands_[band].push_back(i);
  }
}

void Canvas::mark_change(const DrawItem& before, const DrawItem& after, Reach& reach) {
  const auto* old_face = std::get_if<FaceItem>(&before);
  const auto* new_face = std::get_if<FaceItem>(&after);
  // A card that plays a video as it rests keeps its shadow, which is slow to draw.
  if (old_face != nullptr && new_face != nullptr) {
    if (const auto box = changed_picture(*old_face, *new_face)) return dirty_.add(*box);
  }
  mark(std::exchange(reach, reach_of(after)));
  mark(reach);
}

void Canvas::restore(const PixelBox& box) {
  static const BackgroundItem first_paint{{BackgroundItem::kWhole}};
  const auto* given = shown_.empty() ? nullptr : std::get_if<BackgroundItem>(&shown_.front());
  background_->restore(frame_.image, box, given == nullptr ? first_paint : *given);
}

void Canvas::mark(const Reach& reach) {
  if (reach.crossings.empty()) dirty_.add(reach.box);
  for (const Crossing& crossing : reach.crossings) dirty_.add(crossing.tile());
}

Canvas::Reach Canvas::reach_of(const DrawItem& item) const {
  if (const auto* stroke = std::get_if<StrokeItem>(&item)) {
    std::vector<Crossing> crossings = crossings_of(*stroke, frame_.image.size());
    if (crossings.empty()) return {};
    const PixelBox rows{0, crossings.front().tile().top, frame_.image.width(),
                        crossings.back().tile().bottom};
    return {rows, std::move(crossings)};
  }
  PixelBox box;
  if (const auto* glyph = std::get_if<GlyphItem>(&item)) {
    box = atlas_->bounds(*glyph);
    if (glyph->is_blurred()) box = Smear(glyph->blur_x, glyph->blur_y).reach(box);
  }
  if (const auto* disc = std::get_if<DiscItem>(&item)) box = bounds(*disc);
  if (const auto* patch = std::get_if<PatchItem>(&item); patch != nullptr && patch->opacity > 0)
    box = patch->box;
  if (const auto* cutout = std::get_if<CutoutItem>(&item)) box = atlas_->bounds(cutout->glyph);
  if (const auto* veil = std::get_if<VeilItem>(&item); veil != nullptr && veil->opacity > 0)
    box = veil->box.grown(veil->reach);
  if (const auto* face = std::get_if<FaceItem>(&item)) box = bounds(*face);
  if (std::holds_alternative<BackgroundItem>(item)) box = frame_.image.box();
  return {box};
}

const std::uint8_t* Canvas::coverage_of(const GlyphItem& glyph, const PixelBox& box) {
  if (!glyph.is_blurred()) return glyphs_.coverage(glyph, box);
  const PixelBox sharp = atlas_->bounds(glyph);
  return Smear(glyph.blur_x, glyph.blur_y)
      .apply(glyphs_.coverage(glyph, sharp), {sharp.width(), sharp.height()}, scratch_);
}

void Canvas::paint(const GlyphItem& glyph, const Reach& reach) {
  const std::uint8_t* coverage = nullptr;
  dirty_.for_whole_or_each_part(reach.box, [&](const PixelBox& part) {
    if ((*atlas_)[glyph.glyph].picture >= 0) {
      draw_color_glyph(*atlas_, glyph, part, frame_.image);
      return;
    }
    if (coverage == nullptr) coverage = coverage_of(glyph, reach.box);
    const int skipped =
        (part.top - reach.box.top) * reach.box.width() + (part.left - reach.box.left);
    blend_box(frame_.image, part, coverage + skipped, reach.box.width(), glyph.color);
  });
}

void Canvas::paint(const DiscItem& disc, const Reach& reach) {
  dirty_.for_each_part(reach.box,
                       [&](const PixelBox& part) { draw_disc(disc, part, frame_.image); });
}

void Canvas::paint(const PatchItem& patch, const Reach& reach) {
  dirty_.for_whole_or_each_part(reach.box, [&](const PixelBox& part) {
    const auto [seen, pixels, stride] = pictures_.window(patch.placed, patch.shift, part);
    if (seen.empty()) return;
    if (patch.is_whole()) return blend_picture(frame_.image, seen, pixels, stride, patch.opacity);
    cover_patch(patch, seen, scratch_);
    blend_cutout(frame_.image, seen, pixels, stride, patch.opacity, scratch_.data(), seen.width());
  });
}

void Canvas::paint(const CutoutItem& cutout, const Reach& reach) {
  const std::uint8_t* coverage = nullptr;
  dirty_.for_whole_or_each_part(reach.box, [&](const PixelBox& part) {
    const auto [seen, pixels, stride] = pictures_.window(cutout.placed, cutout.shift, part);
    if (seen.empty()) return;
    if (coverage == nullptr) coverage = glyphs_.coverage(cutout.glyph, reach.box);
    const int skipped =
        (seen.top - reach.box.top) * reach.box.width() + (seen.left - reach.box.left);
    blend_cutout(frame_.image, seen, pixels, stride, cutout.glyph.color.a, coverage + skipped,
                 reach.box.width());
  });
}

void Canvas::paint(const VeilItem& veil, const Reach& reach) {
  Image& image = frame_.image;
  std::vector<Color> veiled;
  dirty_.for_each_part(reach.box, [&](const PixelBox& part) {
    for (int y = part.top; y < part.bottom; ++y) {
      Color* row = image.row(y) + part.left;
      veiled.assign(row, row + part.width());
      restore({part.left, y, part.right, y + 1});
      // Mostly there is nothing under it.
      if (std::memcmp(row, veiled.data(), veiled.size() * sizeof(Color)) == 0) continue;
      for (int i = 0; i < part.width(); ++i) {
        if (row[i] != veiled[i])
          row[i] = crossfaded(veiled[i], row[i], strength_at(veil, part.left + i, y));
      }
    }
  });
}

void Canvas::paint(const FaceItem& face, const Reach& reach) {
  std::shared_ptr<const Image> picture = face.video_frame;
  dirty_.for_each_part(reach.box, [&](const PixelBox& part) {
    if (!picture) picture = atlas_->picture(face.picture, face.size.x / face.window.width());
    draw_face(face, *picture, part, frame_.image);
  });
}

void Canvas::paint(const StrokeItem& stroke, const Reach& reach) {
  const auto from = [&](int y) {
    return std::ranges::partition_point(reach.crossings,
                                        [&](const Crossing& each) { return each.tile().top < y; });
  };
  const std::span<const Crossing> crossings(from(dirty_.limit().top), from(dirty_.limit().bottom));
  for (auto first = crossings.begin(); first != crossings.end();) {
    const auto end = std::find_if(first, crossings.end(), [&](const Crossing& next) {
      return next.row != first->row || next.column != first->column;
    });
    dirty_.for_each_part(first->tile(), [&](const PixelBox& /*whole tile*/) {
      draw_stroke_tile(stroke, {first, end}, frame_.image);
    });
    first = end;
  }
}

}  // namespace letterstrings
