#pragma once

#include "spec/spec.h"

namespace letterstrings {

/// The picture without its margin and unsafe edges.
Rect safe_rect(Size size, const CameraSpec& camera);

/// `safe_rect`, with the part of the unsafe bottom that the tips of threads may hang into.
Rect hanging_rect(Size size, CameraSpec camera);

/// A page's margins, in the page's own units. They depend on the picture's proportions and never on
/// its size, so a draft is laid out exactly as the full clip is.
struct PageGrid {
  PageGrid(Size picture, CameraSpec camera);

  Size size;
  /// What sizes are shares of: the shorter side, or somewhat more if the other is much longer.
  double unit = 0;
  Rect safe;              ///< Nothing but threads may leave this.
  Rect area;              ///< Words and what they describe keep to this, which has a wider margin.
  double lowest = 0;      ///< How far down threads may hang.
  bool is_strip = false;  ///< The safe area is a low band, as for a lower third.

  /// Whether words have room beside a shape.
  [[nodiscard]] bool is_wide() const { return area.width() > 1.3 * area.height(); }
};

}  // namespace letterstrings
