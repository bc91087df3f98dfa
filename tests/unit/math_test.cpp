#include <gtest/gtest.h>

#include <cmath>

#include "base/color.h"
#include "base/portable_math.h"

namespace letterstrings {
namespace {

TEST(PortableMath, SineAndCosineAgreeWithLibm) {
  for (int i = -20'000; i <= 20'000; ++i) {
    const double angle = i * (i % 2 == 0 ? 0.0007 : 0.9173);
    ASSERT_NEAR(portable::sin(angle), std::sin(angle), 1e-15) << angle;
    ASSERT_NEAR(portable::cos(angle), std::cos(angle), 1e-15) << angle;
  }
}

TEST(PortableMath, RootsAgreeWithLibm) {
  for (int n = 1; n <= 64; ++n) {
    EXPECT_NEAR(portable::root(0.985, n), std::pow(0.985, 1.0 / n), 1e-15);
  }
  for (int step = 0; step < 400; ++step) {
    const double value = std::pow(0.95, step);
    EXPECT_NEAR(portable::cube_root(value), std::cbrt(value), 1e-15) << value;
  }
  EXPECT_EQ(portable::root(0, 4), 0);
  EXPECT_EQ(portable::root(1, 4), 1);
}

TEST(ColorMath, DivisionBy255RoundsToNearest) {
  for (int x = 0; x <= 255 * 255; ++x) ASSERT_EQ(divide_by_255(x), std::lround(x / 255.0)) << x;
}

}  // namespace
}  // namespace letterstrings
