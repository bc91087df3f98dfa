#include "base/portable_math.h"

#include <bit>
#include <cmath>
#include <cstdint>

namespace letterstrings::portable {
namespace {

/// The sine of angle + quarter_turns * pi/2.
double shifted_sine(double angle, int quarter_turns) {
  // pi/2 in two parts; the first has 33 bits, so its product with the count is exact.
  constexpr double kHalfPiHigh = 1.57079632673412561417e+00;
  constexpr double kHalfPiLow = 6.07710050650619224932e-11;
  const double count = std::floor(angle * (2 / kPi) + 0.5);
  const double x = (angle - count * kHalfPiHigh) - count * kHalfPiLow;
  const std::int64_t quadrant = (static_cast<std::int64_t>(count) + quarter_turns) & 3;

  // Taylor series in Horner form: of the sine in even quadrants, of the cosine in odd ones.
  const bool cosine = (quadrant & 1) != 0;
  double sum = 1;
  for (int power = cosine ? 16 : 17; power > 1; power -= 2) {
    sum = 1 - sum * (x * x / (power * (power - 1)));
  }
  if (!cosine) sum *= x;
  return quadrant >= 2 ? -sum : sum;
}

}  // namespace

double sin(double angle) { return shifted_sine(angle, 0); }
double cos(double angle) { return shifted_sine(angle, 1); }

double root(double value, int n) {
  if (n == 1 || value <= 0 || value >= 1) return value;
  double low = 0;
  double high = 1;
  for (int halving = 0; halving < 60; ++halving) {
    const double middle = (low + high) / 2;
    double power = 1;
    for (int i = 0; i < n; ++i) power *= middle;
    (power < value ? low : high) = middle;
  }
  return high;
}

double cube_root(double value) {
  if (value <= 0 || value >= 1) return value;
  // A third of the exponent is within 6%, and each of Halley's steps triples the digits.
  constexpr std::uint64_t kOne = std::bit_cast<std::uint64_t>(1.0);
  double guess = std::bit_cast<double>(std::bit_cast<std::uint64_t>(value) / 3 + kOne / 3 * 2);
  for (int step = 0; step < 3; ++step) {
    const double cube = guess * guess * guess;
    guess *= (cube + 2 * value) / (2 * cube + value);
  }
  return guess;
}

}  // namespace letterstrings::portable
