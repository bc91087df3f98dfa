#pragma once

#include <array>
#include <span>
#include <unordered_map>

#include "base/color.h"
#include "scene/mark.h"

namespace letterstrings {

/// Shifts a picture's lightness as far as a background requires. Hues stay, and so does the order
/// of tones, so neighbouring regions stay apart.
class ColorFit {
 public:
  /// Changes nothing.
  ColorFit() = default;
  /// Every tone will lie at least `gap` from the ground, in Oklab's lightness.
  ColorFit(std::span<const Mark> cells, Color ground, double gap);

  /// Straight colours; alpha is kept.
  Color operator()(Color color);

 private:
  [[nodiscard]] double clearance_of(const Oklab& lab) const;
  [[nodiscard]] double least_clearance(const Oklab& lab) const;

  double ground_ = 0;
  double direction_ = 0;  ///< 1 towards white, -1 towards black, 0 for neither.
  double gap_ = 0;
  double least_ = 0;  ///< The clearance of the tone that stands out least.
  std::unordered_map<int, std::array<int, 3>> shifts_;
};

}  // namespace letterstrings
