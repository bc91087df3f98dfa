#include "raster/canvas.h"

#include <algorithm>

#include "raster/blend.h"
#include "raster/color_glyph.h"

namespace letterstrings {
namespace {

std::size_t pixel_count(Size size) { return static_cast<std::size_t>(size.width) * size.height; }

/// Letters grow with the picture, and so must the cache that holds their wobble.
std::size_t cache_bytes(Size size) {
  return std::clamp<std::size_t>(4 * pixel_count(size), 1 << 20, 64 << 20);
}

}  // namespace

Canvas::Canvas(const Backdrop& backdrop, const GlyphSet& glyphs)
    : backdrop_(&backdrop),
      glyphs_(&glyphs),
      cache_(glyphs, cache_bytes(backdrop.size())),
      pictures_(glyphs, backdrop.size()),
      frame_{Image(backdrop.size()), {}},
      dirty_(backdrop.size()) {
  dirty_.add(frame_.image.box());
}

std::size_t Canvas::bytes_for(Size size) {
  return pixel_count(size) * sizeof(Color) + cache_bytes(size);
}

const Frame& Canvas::draw(const DrawList& list) {
  // A tile stays clean only if every item that touches it, before or now, is unchanged at its
  // index.
  bounds_.resize(std::max(shown_.size(), list.size()));
  for (std::size_t i = 0; i < bounds_.size(); ++i) {
    if (i < shown_.size() && i < list.size() && shown_[i] == list[i]) continue;
    // A stroke has no bounds to remember.
    if (i < shown_.size())
      dirty_.add(std::holds_alternative<StrokeItem>(shown_[i]) ? mark(shown_[i]) : bounds_[i]);
    if (i < list.size()) bounds_[i] = mark(list[i]);
  }
  shown_ = list;

  frame_.changed.clear();
  dirty_.for_each_part(frame_.image.box(), [&](const PixelBox& part) {
    backdrop_->restore(frame_.image, part);
    frame_.changed.push_back(part);
  });
  for (std::size_t i = 0; i < list.size(); ++i) {
    std::visit([&](const auto& item) { paint(item, bounds_[i]); }, list[i]);
  }
  dirty_.clear();
  return frame_;
}

PixelBox Canvas::mark(const DrawItem& item) {
  if (const auto* stroke = std::get_if<StrokeItem>(&item)) {
    find_crossings(*stroke, frame_.image.size(), crossings_);
    for (const Crossing& crossing : crossings_) dirty_.add(crossing.tile());
    return {};
  }
  PixelBox box;
  if (const auto* glyph = std::get_if<GlyphItem>(&item)) box = glyphs_->bounds(*glyph);
  if (const auto* disc = std::get_if<DiscItem>(&item)) box = bounds(*disc);
  if (const auto* patch = std::get_if<PatchItem>(&item); patch != nullptr && patch->opacity > 0)
    box = patch->box;
  if (std::holds_alternative<GroundItem>(item)) box = frame_.image.box();
  dirty_.add(box);
  return box;
}

void Canvas::paint(const GlyphItem& glyph, const PixelBox& box) {
  const std::uint8_t* coverage = nullptr;
  dirty_.for_whole_or_each_part(box, [&](const PixelBox& part) {
    if ((*glyphs_)[glyph.glyph].picture >= 0) {
      draw_color_glyph(*glyphs_, glyph, part, frame_.image);
      return;
    }
    if (coverage == nullptr) coverage = cache_.coverage(glyph, box);
    const int skipped = (part.top - box.top) * box.width() + (part.left - box.left);
    blend_box(frame_.image, part, coverage + skipped, box.width(), glyph.color);
  });
}

void Canvas::paint(const DiscItem& disc, const PixelBox& box) {
  dirty_.for_each_part(box, [&](const PixelBox& part) { draw_disc(disc, part, frame_.image); });
}

void Canvas::paint(const PatchItem& patch, const PixelBox& box) {
  dirty_.for_whole_or_each_part(
      box, [&](const PixelBox& part) { pictures_.draw(patch, part, frame_.image); });
}

void Canvas::paint(const GroundItem& ground, const PixelBox& box) {
  dirty_.for_each_part(
      box, [&](const PixelBox& part) { backdrop_->restore(frame_.image, part, ground); });
}

void Canvas::paint(const StrokeItem& stroke, const PixelBox& /*box*/) {
  find_crossings(stroke, frame_.image.size(), crossings_);
  std::sort(crossings_.begin(), crossings_.end());
  for (auto first = crossings_.begin(); first != crossings_.end();) {
    const auto end = std::find_if(first, crossings_.end(), [&](const Crossing& next) {
      return next.row != first->row || next.column != first->column;
    });
    dirty_.for_each_part(first->tile(), [&](const PixelBox& /*whole tile*/) {
      draw_stroke_tile(stroke, {first, end}, frame_.image);
    });
    first = end;
  }
}

}  // namespace letterstrings
