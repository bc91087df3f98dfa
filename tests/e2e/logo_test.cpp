#include "support/colors.h"
#include "support/traces.h"

namespace letterstrings::test {
namespace {

class Logo : public Workspace {
 protected:
  /// A square whose left and right halves have these colours.
  Picture halves(const std::string& left, const std::string& right, const std::string& flags) {
    write("logo.svg", svg_of("<path d='M10 10h41v80h-41z' fill='" + left +
                             "'/><path d='M50 10h40v80h-40z' fill='" + right + "'/>"));
    return still(
        "--shape-file logo.svg --threads 0 --size 400x400 --set shape.density=0.5 "
        "--set shape.fill=letters " +
        flags);
  }

  Json cells(const std::string& file) {
    return trace(
               "--threads 0 --duration 0.1 --drag none --set cells.jitter=0 --set cells.wobble=0 "
               "--set shape.fill=letters --shape-file " +
               file)
        .front()
        .at("cells");
  }

  static constexpr Rect kLeft{110, 110, 170, 290};
  static constexpr Rect kRight{230, 110, 290, 290};
  static constexpr Rect kMiddle{180, 180, 220, 220};
};

TEST_F(Logo, KeepsItsColoursUnlessAnInkIsChosen) {
  const Picture own = halves("#c01020", "#1030c0", "");
  EXPECT_LE(levels_apart(strongest(own, kLeft), {0xc0, 0x10, 0x20}), 4);
  EXPECT_LE(levels_apart(strongest(own, kRight), {0x10, 0x30, 0xc0}), 4);
  const Picture inked = halves("#c01020", "#1030c0", "--ink '#006400' --set shape.shading=0");
  for (const Rect& half : {kLeft, kRight})
    EXPECT_LE(levels_apart(strongest(inked, half), {0, 0x64, 0}), 4);
  EXPECT_NEAR(hue(strongest(halves("#c01020", "#1030c0", "--theme terminal"), kRight)), 229, 15);
}

TEST_F(Logo, ABlackOrWhiteOneTakesTheThemesInk) {
  for (const std::string color : {"black", "white"}) {
    EXPECT_LE(levels_apart(strongest(halves(color, color, ""), kLeft), {0x14, 0x13, 0x10}), 4);
    EXPECT_NEAR(hue(strongest(halves(color, color, "--theme terminal"), kLeft)), 130, 25) << color;
  }
}

TEST_F(Logo, YellowStandsOutOnWhiteAndApartFromOrange) {
  const Picture picture = halves("#ffff00", "#ffa000", "--background white");
  const Pixel yellow = strongest(picture, kLeft);
  const Pixel orange = strongest(picture, kRight);
  EXPECT_LT(luma(yellow), luma({255, 255, 0}) - 30);
  EXPECT_NEAR(hue(yellow), 60, 6);
  EXPECT_NEAR(hue(orange), 38, 6);
  EXPECT_LT(luma(orange), luma(yellow) - 5);
}

TEST_F(Logo, NavyStandsOutOnBlackAndApartFromBlue) {
  const Picture picture = halves("#001050", "#2050d0", "--background black");
  const Pixel navy = strongest(picture, kLeft);
  const Pixel blue = strongest(picture, kRight);
  EXPECT_GT(luma(navy), 2 * luma({0, 0x10, 0x50}));
  EXPECT_NEAR(hue(navy), 229, 12);
  EXPECT_NEAR(hue(blue), 224, 12);
  EXPECT_GT(levels_apart(navy, blue), 30);
}

TEST_F(Logo, GetsTheSameGridFromSvgPngAndJpeg) {
  write("logo.svg", svg_of("<circle cx='50' cy='50' r='32' fill='none' stroke='#c01020' "
                           "stroke-width='24'/>"));
  must(
      "ffmpeg -v error -f lavfi -i \"color=s=400x400,format=rgba,geq=r=192:g=16:b=32:"
      "a='255*clip(48.5-abs(hypot(X-199.5,Y-199.5)-128),0,1)'\" -frames:v 1 logo.png && "
      "ffmpeg -v error -f lavfi -i color=white:s=400x400 -i logo.png "
      "-filter_complex overlay=format=rgb -frames:v 1 -q:v 3 logo.jpg");
  const Json expected = cells("logo.svg");
  for (const char* file : {"logo.png", "logo.jpg"}) {
    const Json actual = cells(file);
    const auto shared = std::count_if(actual.begin(), actual.end(), [&](const Json& cell) {
      return std::any_of(expected.begin(), expected.end(), [&](const Json& other) {
        return distance(point(cell), point(other)) < 0.5;
      });
    });
    EXPECT_GT(double(shared), 0.96 * double(std::max(actual.size(), expected.size()))) << file;
  }
}

TEST_F(Logo, DetailInColourAloneGetsAFinerGrid) {
  const std::string square = "<path d='M10 10h80v80h-80z' fill='#c01020'/>";
  write("plain.svg", svg_of(square));
  write("striped.svg", svg_of(square + "<path d='M10 50h80' stroke='#20c0f0' stroke-width='80' "
                                       "stroke-dasharray='3 4'/>"));
  EXPECT_GT(double(cells("striped.svg").size()), 1.3 * double(cells("plain.svg").size()));
}

TEST_F(Logo, TheWashLiesBetweenTheLettersAtItsOpacity) {
  const auto palest = [&](const std::string& flags) {
    const Picture picture = halves("black", "black", "--background white --ink black " + flags);
    return std::ranges::max(pixels_in(picture, kMiddle))[0];
  };
  EXPECT_NEAR(palest(""), 255 * (1 - 0.32), 2);
  EXPECT_NEAR(palest("--set shape.wash=0.6"), 255 * (1 - 0.6), 2);
  EXPECT_EQ(palest("--set shape.wash=0"), 255);
}

TEST_F(Logo, TheWashLeavesNoGhostWhereLettersArePushedAway) {
  const Vec2 centre = cell_box(trace("--shape circle --duration 0.1").front()).centre();
  write("hover.drag", fmt::format("move to {} {} in 0s\nwait 3s\n", centre.x, centre.y));
  const auto bare_pixels = [&](int push) {
    const Picture picture = still(fmt::format(
        "--set shape.fill=letters --shape circle --threads 0 --drag hover.drag --at 2 --cursor "
        "none --background white "
        "--size 60x60 --view {},{},30,30 --set cells.push_radius=200 --set cells.push={}",
        centre.x - 15, centre.y - 15, push));
    return count_near(picture, {255, 255, 255}, 0);
  };
  EXPECT_EQ(bare_pixels(0), 0);
  EXPECT_EQ(bare_pixels(80), 60 * 60);
}

TEST_F(Logo, AReadmeGifOfAColouredOneIsUnderFiveMegabytes) {
  run(R"(render --strict --shape-file "$SOURCE"/examples/jellyfish.svg --preset readme -o a.gif)");
  EXPECT_EQ(probe("a.gif").at("streams").at(0).at("nb_read_frames"), "200");
  EXPECT_LT(read("a.gif").size(), 5'000'000);
  EXPECT_EQ(run("check --script --shape heart --then Hi --preset readme").out.find("camera"),
            std::string::npos);
}

TEST_F(Logo, TheWashChangesColourAtAnInksStopAsItsLettersDo) {
  const Picture disc = still(
      "--shape circle --threads 0 --size 300x300 --background white --set shape.wash=1 "
      "--ink 'linear(red 40%, blue 40%)'");
  EXPECT_NEAR(box_of_color(disc, {255, 0, 0, 255}).bottom, box_of_color(disc, {0, 0, 255, 255}).top,
              8);
}

}  // namespace
}  // namespace letterstrings::test
