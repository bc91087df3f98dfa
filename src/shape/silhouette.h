#pragma once

#include <memory>
#include <vector>

#include "base/image.h"
#include "shape/mask.h"

namespace letterstrings {

/// A place in a silhouette's grid that gets a letter.
struct Site {
  int row = 0;
  int column = 0;
  Vec2 centre;
  Color color;  ///< The picture's colour and opacity here; clear if there is no picture.
};

enum class Sampling {
  kAveraged,  ///< The grid spans the box, and a cell has the mean of the colours under it.
  /// The grid has a cell at the very middle, so that a pixel more at an edge cannot shift it; and a
  /// cell on a boundary takes one side's colour.
  kCrisp,
  kBrimming,  ///< As `kCrisp`, with the cells that the outline cuts through too.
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
  [[nodiscard]] std::vector<Site> sites(Vec2 pitch, Sampling sampling) const;
  /// The runs, from left to right, in which the shape fills a band of the stage from top to bottom.
  [[nodiscard]] std::vector<Rect> runs_in(double top, double bottom) const;

  /// As a site there would have it.
  [[nodiscard]] Color color_at(Vec2 centre, Vec2 size) const;

  /// How much of the shape such a grid gets wrong, as a share of its area.
  [[nodiscard]] double misfit(Vec2 pitch) const;
  /// How much detail such a grid loses: how far the picture strays from each cell's mean.
  [[nodiscard]] double lost_detail(Vec2 pitch) const;

  [[nodiscard]] const std::shared_ptr<const Artwork>& artwork() const { return artwork_; }

 private:
  struct Grid;

  [[nodiscard]] PixelBox pixels_under(Vec2 centre, Vec2 pitch) const;
  [[nodiscard]] Grid sample(Vec2 pitch, Sampling sampling) const;
  [[nodiscard]] Color color_in(const PixelBox& pixels, Sampling sampling) const;

  Image colors_;
  bool translucent_;
  std::shared_ptr<const Artwork> artwork_;
  Plane<std::uint32_t> sums_;  ///< The total coverage above and left of each pixel corner.
  Rect box_;
  double pixels_per_unit_ = 1;
};

}  // namespace letterstrings
