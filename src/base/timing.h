#pragma once

#include <cstdint>

#include "base/geometry.h"

namespace letterstrings {

/// The simulation's pace, whatever the frame rate.
inline constexpr int kTicksPerSecond = 60;

inline int to_ticks(double seconds) { return round_to_int(seconds * kTicksPerSecond); }
constexpr double to_seconds(double ticks) { return ticks / kTicksPerSecond; }

/// Frames a second, as a fraction in lowest terms.
struct FrameRate {
  int numerator = 60;
  int denominator = 1;

  [[nodiscard]] constexpr double per_second() const {
    return static_cast<double>(numerator) / denominator;
  }
  [[nodiscard]] constexpr double seconds(std::int64_t frames) const {
    return static_cast<double>(frames * denominator) / numerator;
  }
  /// The nearest whole count. The nudge keeps a half that was typed in decimal from rounding down.
  [[nodiscard]] int frames(double seconds) const {
    return round_to_int(seconds * numerator / denominator + 1e-9);
  }
};

/// Frames by their numbers in the whole clip, `last` included.
struct FrameRange {
  int first = 0;
  int last = 0;

  [[nodiscard]] constexpr int count() const { return last - first + 1; }
};

}  // namespace letterstrings
