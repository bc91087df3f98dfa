#include "support/colors.h"
#include "support/traces.h"

/// Colours that the user did not choose, on a background that they did.
namespace letterstrings::test {
namespace {

class Legibility : public Workspace {
 protected:
  void SetUp() override {
    Workspace::SetUp();
    write("logo.svg", svg_of("<circle cx='50' cy='50' r='40' fill='#e5304c'/>"));
  }

  /// In levels of lightness: how far the strongest ink in some rows is from their left edge.
  static double boldness(const Picture& picture, int top, int bottom) {
    double most = 0;
    for (int y = top; y < bottom; ++y) {
      for (int x = 0; x < picture.width; ++x)
        most = std::max(most, std::abs(luma(picture.at(x, y)) - luma(picture.at(0, y))));
    }
    return most;
  }
};

TEST_F(Legibility, ACaptionStandsOut) {
  write("dark.drag", "set background 171321\n");
  for (const std::string look :
       {"--background 171321", "--background white --theme night", "--drag dark.drag --at 1",
        "--background 'linear(black 30%, white 40%)'",
        "--background 171321 --ink navy --set shape.own_colors=true"}) {
    const Picture picture =
        still("--strict --size 320x400 --shape-file logo.svg --caption 'Out now' " + look);
    EXPECT_GT(boldness(picture, 40, 100), 80) << look;
  }
}

TEST_F(Legibility, SoDoALabelAndAPlainShape) {
  const std::string dark = "--strict --size 320x400 --background 171321 ";
  for (const std::string shape :
       {"--shape-file logo.svg --label Jelly", "--shape heart", "--kind cloth"})
    EXPECT_GT(count_near(still(dark + shape), {245, 245, 242}, 110), 200) << shape;
  EXPECT_THAT(run("check --shape-file logo.svg --label Jelly --background 171321 --ink black "
                  "--set shape.own_colors=true")
                  .err,
              HasSubstr("too alike"));
}

TEST_F(Legibility, AThemeThatShowsAlreadyIsLeftAlone) {
  const std::string clip = "--size 160x200 --shape heart --caption Hi --background ";
  for (const std::string background : {"white", "e5304c"})
    EXPECT_EQ(still(clip + background), still(clip + background + " --ink 141310"));
}

TEST_F(Legibility, AResolvedSceneKeepsTheColours) {
  const std::string clip = "--size 160x200 --shape heart --caption Hi --theme sunset --background ";
  for (const std::string background : {"white", "'linear(white 20%, gray 60%)'"}) {
    write("resolved.toml", run("check --resolved " + clip + background).out);
    EXPECT_EQ(still("resolved.toml --at 2"), still(clip + background + " --at 2"));
  }
}

}  // namespace
}  // namespace letterstrings::test
