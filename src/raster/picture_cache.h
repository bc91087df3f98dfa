#pragma once

#include <cstdint>
#include <list>
#include <memory>
#include <vector>

#include "raster/draw_list.h"

namespace letterstrings {

/// The last few pictures that were drawn, resampled where they lie on the canvas. Each is made from
/// its placing alone, so what the cache holds cannot change a pixel. Its rows are made when they
/// are first needed, so those that never show cost nothing.
class PictureCache {
 public:
  PictureCache(const Atlas& atlas, Size canvas) : atlas_(&atlas), canvas_(canvas) {}

  /// The pixels of a picture that fall in a part of the canvas. Valid until the next call.
  struct Window {
    PixelBox box;                   ///< No larger than the part; it may be empty.
    const Color* pixels = nullptr;  ///< At the box's top left.
    int stride = 0;
  };

  Window window(const PlacedPicture& placed, PixelShift shift, const PixelBox& part);
  /// A picture that has not been drawn for a whole frame gives its memory to the next new one.
  void start_frame();

 private:
  struct Layer {
    PlacedPicture placed;
    PixelBox box;
    Image pixels;           ///< At least as large as the box.
    std::int64_t used = 0;  ///< The last frame that drew it.
    std::shared_ptr<const Image> source;
    std::vector<int> across;  ///< Each column's place in the source.
    std::vector<int> down;    ///< Each row's.
    std::vector<bool> made;   ///< For each row of tiles, from the top of the box.
  };

  Layer& layer_for(const PlacedPicture& placed);
  void place(const PlacedPicture& placed, Layer& layer) const;

  const Atlas* atlas_;
  Size canvas_;
  std::list<Layer> layers_;  ///< The latest first.
  std::int64_t frame_ = 0;
};

}  // namespace letterstrings
