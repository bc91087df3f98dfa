#pragma once

#include <optional>
#include <vector>

#include "base/color.h"
#include "base/geometry.h"

namespace letterstrings {

/// How an area or a crowd of letters is coloured.
struct Paint {
  enum class Style { kFlat, kLinear, kRadial, kPalette, kImage };

  /// A radial gradient as CSS lays it.
  struct Rings {
    enum class Reach { kFarthestCorner, kFarthestSide, kClosestCorner, kClosestSide };

    bool circle = false;    ///< Else an ellipse.
    Vec2 centre{0.5, 0.5};  ///< In shares of the area's sides, as are the radii.
    Reach reach = Reach::kFarthestCorner;
    std::optional<Vec2> radii;  ///< They replace the reach.

    friend bool operator==(const Rings&, const Rings&) = default;
  };

  /// A share of the way from one colour to the next.
  struct Between {
    std::size_t first = 0;
    double share = 0;
  };

  Style style = Style::kFlat;
  std::vector<Color> colors = {Color{}};  ///< Never empty.
  double degrees = 180;                   ///< Of a linear gradient, as in CSS: 180 runs downwards.
  bool to_corner = false;      ///< The angle is that in a square, and leans with the area.
  std::vector<double> stops;   ///< Where each colour lies, never decreasing; if empty, evenly.
  std::optional<Rings> rings;  ///< If none, a radial gradient is a light above the middle.

  friend bool operator==(const Paint&, const Paint&) = default;
  [[nodiscard]] bool opaque() const;
  [[nodiscard]] bool is_gradient() const {
    return style == Style::kLinear || style == Style::kRadial;
  }
  /// The colour at `t`, from 0 to 1, along the stops.
  [[nodiscard]] Color at(double t) const;
  /// For a paint of several colours; `first` is never the last.
  [[nodiscard]] Between locate(double t) const;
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
  double squeeze_ = 1;  ///< Of heights, which makes an ellipse a circle.
};

}  // namespace letterstrings
