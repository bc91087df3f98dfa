#pragma once

#include <vector>

#include "base/image.h"
#include "base/paint.h"
#include "raster/draw_list.h"

namespace letterstrings {

/// The background of every frame of a clip. Immutable, so that workers share one.
class Backdrop {
 public:
  Backdrop(const Paint& paint, Size size) : Backdrop(std::vector{paint}, size) {}
  Backdrop(const std::vector<Paint>& paints, Size size);

  [[nodiscard]] Size size() const { return size_; }
  /// With the first paint.
  void restore(Image& image, const PixelBox& box) const;
  void restore(Image& image, const PixelBox& box, const GroundItem& ground) const;

 private:
  Size size_;
  std::vector<Image> grounds_;  ///< Each a single row if its colour is flat.
};

}  // namespace letterstrings
