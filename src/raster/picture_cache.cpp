#include "raster/picture_cache.h"

#include <algorithm>

#include "raster/blend.h"

namespace letterstrings {

const PictureCache::Layer& PictureCache::layer_for(const PlacedPicture& placed) {
  const auto found = std::find_if(layers_.begin(), layers_.end(),
                                  [&](const Layer& layer) { return layer.placed == placed; });
  if (found != layers_.end()) {
    layers_.splice(layers_.begin(), layers_, found);
    return layers_.front();
  }
  constexpr std::size_t kMostLayers = 4;
  // A picture has one place in a frame, so its last one is of no more use.
  layers_.remove_if([&](const Layer& layer) { return layer.placed.picture == placed.picture; });
  if (layers_.size() == kMostLayers) layers_.pop_back();
  const auto edge = [](double at, int most) {
    return round_to_int(std::clamp<double>(at, 0, most));
  };
  const PixelBox box{edge(placed.left, canvas_.width), edge(placed.top, canvas_.height),
                     edge(placed.left + placed.width, canvas_.width),
                     edge(placed.top + placed.height, canvas_.height)};
  Layer& layer = layers_.emplace_front(Layer{placed, box, Image({box.width(), box.height()})});
  const Image& source = glyphs_->picture(placed.picture, placed.width);
  const Vec2 step{source.width() / double(placed.width), source.height() / double(placed.height)};
  for (int y = 0; !box.empty() && y < box.height(); ++y) {
    sample_row(source, (box.left + 0.5 - placed.left) * step.x, step.x,
               (box.top + y + 0.5 - placed.top) * step.y, box.width(), layer.pixels.row(y));
  }
  return layer;
}

void PictureCache::draw(const PatchItem& patch, const PixelBox& part, Image& image) {
  const Layer& layer = layer_for(patch.placed);
  const PixelBox box = part.clipped(layer.box);
  if (box.empty()) return;
  blend_picture(image, box, layer.pixels.row(box.top - layer.box.top) + (box.left - layer.box.left),
                layer.pixels.width(), patch.opacity);
}

}  // namespace letterstrings
