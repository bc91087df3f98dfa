#include "support/colors.h"
#include "support/traces.h"

namespace letterstrings::test {
namespace {

class Overlay : public Workspace {
 protected:
  /// How many pixels stand out strongly when the picture lies over a grey.
  static int showing_over(const Picture& picture, int grey) {
    return int(std::ranges::count_if(
        pixels_in(picture, {0, 0, double(picture.width), double(picture.height)}),
        [&](const Pixel& c) { return std::abs(luma(c) - grey) * c[3] / 255 > 150; }));
  }

  /// The ring, and nothing else.
  Picture ring(const std::string& flags) {
    write("hover.drag", "move to -500 100 in 0s\nwait 2s\n");
    return still("--shape star --drag hover.drag --at 1 --size 900x900 --view -800,-200,600,600 " +
                 flags);
  }
};

TEST_F(Overlay, TheCaptionShowsOnDarkAndLightFootage) {
  for (const std::string theme : {"paper", "night"}) {
    const Picture picture = still(
        "--shape star --caption Hello --size 500x500 --view -900,0,300,300 "
        "--background transparent --theme " +
        theme);
    EXPECT_GT(showing_over(picture, 0), 300) << theme;
    EXPECT_GT(showing_over(picture, 255), 300) << theme;
  }
}

TEST_F(Overlay, TheRingShowsOnDarkAndLightFootage) {
  for (const std::string theme : {"paper", "night"}) {
    const Picture picture = ring("--background transparent --theme " + theme);
    EXPECT_GT(showing_over(picture, 0), 80) << theme;
    EXPECT_GT(showing_over(picture, 255), 80) << theme;
  }
}

TEST_F(Overlay, ThePointerTakesItsColour) {
  EXPECT_GT(count_near(ring("--background transparent --set look.pointer=blue"), {0, 0, 255}), 50);
  EXPECT_EQ(count_near(ring("--background transparent"), {0, 0, 255}), 0);
}

TEST_F(Overlay, TheRingLeavesTheHeldLettersPixelsAlone) {
  write("hold.drag", "grab thread 1 tip in 0.2s\nmove to 100 450 in 0.3s\nwait 2s\n");
  const std::string scene =
      "--shape circle --text W --set threads.size=30 --drag hold.drag --at 2 --size 200x200 --view "
      "50,400,100,100";
  const Picture with = still(scene);
  const Picture without = still(scene + " --cursor none");
  const Rect letter{80, 76, 120, 124};  // 0.6 by 0.73 of an em of 60 pixels, and a little more.
  EXPECT_NE(with, without);
  EXPECT_LT(luma(strongest(without, letter)), 150);
  EXPECT_TRUE(pixels_in(with, letter) == pixels_in(without, letter));
}

}  // namespace
}  // namespace letterstrings::test
