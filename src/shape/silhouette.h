#pragma once

#include <vector>

#include "shape/mask.h"

namespace letterstrings {

/// A place in a silhouette's grid that gets a letter.
struct Site {
  int row = 0;
  int column = 0;
  Vec2 centre;
  Color color;  ///< Of the picture beneath it, if there is one.
};

/// A mask at its size and place on the stage. Immutable, so that the clips of a batch share one.
class Silhouette {
 public:
  /// Shapes get boxes of one area, so that a wide word is as present as a disc.
  static constexpr double kUsualSide = 350;

  /// Its box has the area of a square of `side` units, if that fits the stage.
  explicit Silhouette(Mask mask, double side = kUsualSide);

  /// In square stage units.
  [[nodiscard]] double area() const;

  /// Row by row, the cells of a grid that the shape fills, and those along its thin strokes.
  [[nodiscard]] std::vector<Site> sites(Vec2 pitch) const;
  /// How much of the shape such a grid gets wrong, as a share of its area.
  [[nodiscard]] double misfit(Vec2 pitch) const;

 private:
  struct Grid;

  [[nodiscard]] PixelBox pixels_under(Vec2 centre, Vec2 pitch) const;
  [[nodiscard]] Grid sample(Vec2 pitch) const;
  [[nodiscard]] Color color_in(const PixelBox& pixels) const;

  Image colors_;
  Plane<std::uint32_t> sums_;  ///< Of the coverage above and left of each corner.
  Rect box_;
  double pixels_per_unit_ = 1;
};

}  // namespace letterstrings
