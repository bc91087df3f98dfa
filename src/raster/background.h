#pragma once

#include <vector>

#include "base/color.h"
#include "base/image.h"
#include "raster/draw_list.h"

/// Gradients, and the background that is painted with them.
namespace letterstrings {

/// How far along its stops a gradient laid over an area is at each point.
class GradientMap {
 public:
  GradientMap(const Paint& paint, const Rect& area);

  /// From 0 to 1.
  [[nodiscard]] double at(Vec2 point) const;

 private:
  bool radial_;
  Vec2 origin_;
  Vec2 axis_;
  double reach_;
  double squeeze_ = 1;  ///< The factor on heights that makes an ellipse a circle.
};

/// The background of every frame of a clip. Immutable, so that workers share one.
class Background {
 public:
  Background(const Paint& paint, Size size) : Background(std::vector{paint}, size) {}
  Background(const std::vector<Paint>& paints, Size size, const BackdropPicture& picture = {});

  [[nodiscard]] Size size() const { return size_; }
  /// Overwrites a box of the image with the background as the item has it.
  void restore(Image& image, const PixelBox& box, const BackgroundItem& item) const;

 private:
  void mix_paints(Image& image, const PixelBox& box, const BackgroundItem& item) const;

  Size size_;
  std::vector<Image> layers_;  ///< One for each paint; a single row if its colour is flat.
  std::shared_ptr<const Image> backdrop_;
  Coverage backdrop_opacity_;
};

}  // namespace letterstrings
