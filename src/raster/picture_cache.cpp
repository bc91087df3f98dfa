#include "raster/picture_cache.h"

#include <algorithm>

#include "raster/blend.h"

namespace letterstrings {

PictureCache::Layer& PictureCache::layer_for(const PlacedPicture& placed) {
  // A picture has one place in a frame, so its last one is of no more use.
  const auto found = std::ranges::find(layers_, placed.picture,
                                       [](const Layer& layer) { return layer.placed.picture; });
  const bool is_ready = found != layers_.end() && found->source && found->placed == placed;
  constexpr std::size_t kMostLayers = 8;
  if (found != layers_.end()) {
    layers_.splice(layers_.begin(), layers_, found);
  } else if (layers_.size() == kMostLayers ||
             (!layers_.empty() && layers_.back().used + 1 < frame_)) {
    layers_.splice(layers_.begin(), layers_, std::prev(layers_.end()));
  } else {
    layers_.emplace_front();
  }
  Layer& layer = layers_.front();
  layer.used = frame_;
  if (!is_ready) place(placed, layer);
  return layer;
}

void PictureCache::place(const PlacedPicture& placed, Layer& layer) const {
  const auto edge = [](double at, int most) {
    return round_to_int(std::clamp<double>(at, 0, most));
  };
  const PixelBox box{edge(placed.left, canvas_.width), edge(placed.top, canvas_.height),
                     edge(placed.left + placed.width, canvas_.width),
                     edge(placed.top + placed.height, canvas_.height)};
  layer.placed = placed;
  layer.box = box;
  if (box.empty()) return;
  if (box.width() > layer.pixels.width() || box.height() > layer.pixels.height()) {
    // With a margin to grow into, as it will in a zoom.
    layer.pixels = {};
    layer.pixels = Image({std::min(box.width() + box.width() / 8, canvas_.width),
                          std::min(box.height() + box.height() / 8, canvas_.height)});
  }
  layer.source = atlas_->picture(placed.picture, placed.width);
  const auto [width, height] = layer.source->size();
  const Vec2 step{width / double(placed.width), height / double(placed.height)};
  layer.across.resize(box.width());
  layer.down.resize(box.height());
  for (int x = 0; x < box.width(); ++x)
    layer.across[x] = sample_place((box.left + 0.5 - placed.left) * step.x + step.x * x, width);
  for (int y = 0; y < box.height(); ++y)
    layer.down[y] = sample_place((box.top + y + 0.5 - placed.top) * step.y, height);
  layer.made.assign((box.height() + kTileSize - 1) / kTileSize, false);
}

void PictureCache::start_frame() {
  ++frame_;
  // The atlas keeps only the last few pictures, and an old layer must not hold on to more.
  for (Layer& layer : layers_) {
    if (layer.used + 1 < frame_) layer.source.reset();
  }
}

PictureCache::Window PictureCache::window(const PlacedPicture& placed, PixelShift shift,
                                          const PixelBox& part) {
  Layer& layer = layer_for(placed);
  const PixelBox moved{layer.box.left + shift.x, layer.box.top + shift.y, layer.box.right + shift.x,
                       layer.box.bottom + shift.y};
  const PixelBox box = part.clipped(moved);
  if (box.empty()) return {};
  for (int row = (box.top - moved.top) / kTileSize; row * kTileSize < box.bottom - moved.top;
       ++row) {
    if (layer.made[row]) continue;
    const int top = row * kTileSize;
    sample_picture(*layer.source, layer.across,
                   std::span(layer.down).subspan(top, std::min(kTileSize, moved.height() - top)),
                   layer.pixels, top);
    layer.made[row] = true;
  }
  return {box, layer.pixels.row(box.top - moved.top) + (box.left - moved.left),
          layer.pixels.width()};
}

}  // namespace letterstrings
