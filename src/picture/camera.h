#pragma once

#include "page/grid.h"

namespace letterstrings {

/// Maps the stage to the picture, with square pixels.
struct Camera {
  double scale = 1;  ///< Pixels to a stage unit.
  Vec2 origin;       ///< Where the stage's origin falls.

  [[nodiscard]] Vec2 to_pixels(Vec2 stage) const { return origin + stage * scale; }
  [[nodiscard]] Vec2 to_stage(Vec2 pixels) const { return (pixels - origin) * (1 / scale); }
  friend bool operator==(const Camera&, const Camera&) = default;
};

/// The stage's units to a pixel change evenly, so that any point that both show stays in view.
Camera mix(const Camera& from, const Camera& to, double t);

/// Refuses a view too small to be meant.
void check_magnification(const Camera& camera, const Spec& spec);

/// Shows all of `extent`, centred in `room`.
Camera contain(const Rect& extent, const Rect& room);

/// Like `contain`, but smaller or higher if needed to keep `subject` above the pixel row `limit`.
Camera contain_above(const Rect& extent, const Rect& subject, const Rect& room, double limit);

}  // namespace letterstrings
