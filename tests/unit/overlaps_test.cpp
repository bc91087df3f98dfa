#include "base/outline.h"

#include <gtest/gtest.h>

#include "base/random.h"

namespace letterstrings {
namespace {

int winding_at(const Polygons& polygons, Vec2 point) {
  int winding = 0;
  for (const std::vector<Vec2>& polygon : polygons) {
    for (std::size_t i = 0; i < polygon.size(); ++i) {
      const Vec2 a = polygon[i];
      const Vec2 b = polygon[(i + 1) % polygon.size()];
      if ((a.y <= point.y) == (b.y <= point.y)) continue;
      if (mix(a.x, b.x, (point.y - a.y) / (b.y - a.y)) < point.x) winding += a.y < b.y ? 1 : -1;
    }
  }
  return winding;
}

TEST(Overlaps, MergedPolygonsCoverTheSamePointsOnce) {
  int merged_count = 0;
  for (std::uint32_t seed = 0; seed < 200; ++seed) {
    // On a coarse grid, so that many edges and corners coincide.
    Random random(seed, "polygons");
    Polygons polygons(3, std::vector<Vec2>(5));
    for (std::vector<Vec2>& polygon : polygons) {
      for (Vec2& corner : polygon) corner = {double(random.below(6)), double(random.below(6))};
    }
    const Polygons merged = without_overlaps(polygons).value_or(Polygons());
    if (merged.empty()) continue;
    ++merged_count;
    for (int i = 0; i < 100; ++i) {
      const Vec2 point{random.between(0, 5), random.between(0, 5)};
      ASSERT_EQ(winding_at(merged, point), winding_at(polygons, point) == 0 ? 0 : 1) << seed;
    }
  }
  EXPECT_GT(merged_count, 100);
}

TEST(Overlaps, ARingIsLeftAlone) {
  EXPECT_FALSE(
      without_overlaps({{{0, 0}, {0, 9}, {9, 9}, {9, 0}}, {{3, 3}, {6, 3}, {6, 6}, {3, 6}}}));
}

}  // namespace
}  // namespace letterstrings
