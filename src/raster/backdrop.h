#pragma once

#include "base/image.h"
#include "base/paint.h"

namespace letterstrings {

/// The background of every frame of a clip. Immutable, so that workers share one.
class Backdrop {
 public:
  Backdrop(const Paint& paint, Size size);

  [[nodiscard]] Size size() const { return size_; }
  void restore(Image& image, const PixelBox& box) const;

 private:
  Size size_;
  Image pixels_;  ///< A single row if the colour is flat.
};

}  // namespace letterstrings
