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
  [[nodiscard]] double length() const { return lengths_.back(); }

 private:
  std::vector<Vec2> samples_;
  std::vector<double> lengths_;  ///< From the start to each sample.
};

}  // namespace letterstrings
