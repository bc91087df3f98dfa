#include <gtest/gtest.h>

#include "shape/image_mask.h"

namespace letterstrings {
namespace {

TEST(Masks, APictureThatIsFaintAllOverIsCutLikeAnOpaqueOne) {
  const auto cut_out_disc = [](double opacity) {
    Image picture({200, 200});
    for (int y = 0; y < picture.height(); ++y) {
      for (int x = 0; x < picture.width(); ++x) {
        const bool inside = distance({double(x), double(y)}, {100, 100}) < 60;
        picture.row(y)[x] =
            premultiplied(faded(Color::from_hex(inside ? 0x0000ff : 0xffffff), opacity));
      }
    }
    Diagnostics diagnostics;
    return mask_from_image(picture, {}, {}, diagnostics);
  };
  const Mask solid = cut_out_disc(1);
  const Mask faint = cut_out_disc(0.4);
  EXPECT_FALSE(faint.whole);
  ASSERT_EQ(faint.coverage.size(), solid.coverage.size());
  EXPECT_TRUE(std::equal(solid.coverage.row(0), solid.coverage.row(solid.coverage.height()),
                         faint.coverage.row(0)));
}

}  // namespace
}  // namespace letterstrings
