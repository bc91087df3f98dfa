#pragma once

#include <vector>

#include "base/geometry.h"

namespace letterstrings {

/// A centripetal Catmull-Rom curve, travelled by arc length.
class Curve {
 public:
  /// Needs at least one point.
  explicit Curve(std::vector<Vec2> through);

  /// The point `share` of the way along, from 0 to 1.
  [[nodiscard]] Vec2 at(double share) const;
  /// The share at which it passes its second point.
  [[nodiscard]] double first_leg() const { return first_leg_; }

 private:
  double first_leg_ = 0;
  std::vector<Vec2> samples_;
  std::vector<double> lengths_;  ///< From the start to each sample.
};

}  // namespace letterstrings
