#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/color.h"
#include "base/geometry.h"

namespace letterstrings {

/// How an area or a crowd of letters is coloured.
struct Paint {
  enum class Style { kFlat, kLinear, kRadial, kPalette, kImage };

  Style style = Style::kFlat;
  std::vector<Color> colors = {Color{}};  ///< Evenly spaced stops of a gradient; never empty.
  double degrees = 180;                   ///< Of a linear gradient, as in CSS: 180 runs downwards.

  [[nodiscard]] bool opaque() const;
  [[nodiscard]] bool is_gradient() const {
    return style == Style::kLinear || style == Style::kRadial;
  }
  /// The colour at `t`, from 0 to 1, along the stops.
  [[nodiscard]] Color at(double t) const;
};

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
};

/// A colour; `linear(a, b)`, with an optional `90deg` first; `radial(a, b)`; `palette(a, b, c)`;
/// `image`; or a bare list of colours, which is linear.
Paint read_paint(std::string_view text, const Place& place);
std::string to_text(const Paint& paint);

}  // namespace letterstrings
