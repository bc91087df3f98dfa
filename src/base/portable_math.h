#pragma once

#include <numbers>

#include "base/geometry.h"

/// libm's results differ between systems in the last bit, and the simulation magnifies that. These
/// use only the operations that IEEE 754 defines exactly.
namespace letterstrings::portable {

inline constexpr double kPi = std::numbers::pi;
inline constexpr double kTau = 2 * kPi;

constexpr double radians(double degrees) { return degrees * kPi / 180; }

/// Within 1e-15 for angles up to a million radians.
double sin(double angle);
double cos(double angle);
inline Vec2 direction(double angle) { return {cos(angle), sin(angle)}; }

/// The nth root of a value from 0 to 1.
double root(double value, int n);
/// A much quicker `root(value, 3)`, which may differ from that in its last bits.
double cube_root(double value);

}  // namespace letterstrings::portable
