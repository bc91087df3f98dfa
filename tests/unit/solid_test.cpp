/// The solid fill: its colours, its outline, and how its ground comes and goes.
#include <numeric>
#include "support/colors.h"
#include "support/pages.h"

namespace letterstrings::test {
namespace {

double oklab_distance(Color a, Color b) {
  const Oklab x = to_oklab(a);
  const Oklab y = to_oklab(b);
  return length({length({x.a - y.a, x.b - y.b}), x.lightness - y.lightness});
}

/// How many pixels' worth of a picture is covered.
double covered(const Picture& picture) {
  double sum = 0;
  for (std::size_t i = 3; i < picture.rgba.size(); i += 4) sum += std::uint8_t(picture.rgba[i]);
  return sum / 255;
}

class SolidFill : public Planning {
 protected:
  /// A page of 100 by 100, which the drawing must fill, seen in a picture of 500 by 500.
  Picture drawn(const std::string& drawing, const Keys& keys) {
    write("logo.svg", svg_of(drawing));
    return frame_at(plan(Keys{"shape.file=logo.svg", "drag=none", "threads.count=0",
                              "output.size=500x500", "camera.margin=0"} +
                         keys),
                    0);
  }

  static Color seen(const Picture& picture, const Rect& page) {
    return color_of(
        mean_in(picture, {5 * page.left, 5 * page.top, 5 * page.right, 5 * page.bottom}));
  }

  const Keys alone_{"shape.name=heart", "threads.count=0",     "look.background=transparent",
                    "look.cursor=none", "output.size=240x240", "camera.view=-60,-60,600,600"};
};

TEST_F(SolidFill, ItsTwoTonesLieApartAndAverageToTheArtwork) {
  for (const std::uint32_t hex :
       {0x3776abU, 0xffd43bU, 0xe44d26U, 0x41b883U, 0x764abcU, 0x61dafbU}) {
    const Color color = Color::from_hex(hex);
    for (const std::string look : {"look.theme=night", "look.background=white"}) {
      const Picture picture =
          drawn(fmt::format("<circle cx='50' cy='50' r='50' fill='{}'/>", to_hex(color)), {look});
      EXPECT_LT(oklab_distance(seen(picture, {20, 20, 80, 80}), color), 0.04) << to_hex(color);
      const auto [darkest, lightest] = std::ranges::minmax(
          pixels_in(picture, {200, 200, 300, 300}), {}, [](const Pixel& c) { return luma(c); });
      EXPECT_GT(to_oklab(color_of(lightest)).lightness - to_oklab(color_of(darkest)).lightness, 0.2)
          << to_hex(color);
    }
  }
}

TEST_F(SolidFill, OnlyPartsThatWouldVanishAreLifted) {
  for (const auto& [background, lost] : {std::pair{0x0b0e14U, "black"}, {0xffffffU, "white"}}) {
    const Color ground = Color::from_hex(background);
    const Picture picture = drawn(fmt::format("<path d='M0 0h100v60H0z' fill='#f7df1e'/><path "
                                              "d='M30 15h40v30H30zM0 70h100v30H0z' fill='{}'/>",
                                              lost),
                                  {"look.background=" + to_hex(ground)});
    EXPECT_GT(contrast(seen(picture, {10, 75, 90, 95}), ground), 3) << lost;
    EXPECT_LT(contrast(seen(picture, {33, 18, 67, 42}), ground), 1.5) << lost;
    EXPECT_LT(oklab_distance(seen(picture, {2, 2, 28, 58}), Color::from_hex(0xf7df1e)), 0.04);
  }
}

TEST_F(SolidFill, AOneColourLogoTakesTheInksGradient) {
  const Picture picture = drawn("<circle cx='50' cy='50' r='50'/>",
                                {"look.ink=linear-gradient(to right, #c02030, #2040c0)"});
  EXPECT_GT(seen(picture, {3, 40, 18, 60}).r, 150);
  EXPECT_GT(seen(picture, {82, 40, 97, 60}).b, 150);
}

TEST_F(SolidFill, AutoChoosesItUnlessSomethingNeedsLetters) {
  write("logo.svg", svg_of("<circle cx='50' cy='50' r='50' fill='red'/>"));
  const auto is_solid = [&](const Keys& keys) {
    return plan(Keys{"duration=1"} + keys).scene->figures.front().solid;
  };
  const Keys logo{"shape.file=logo.svg"};
  EXPECT_TRUE(is_solid(logo));
  EXPECT_TRUE(is_solid(logo + script("set theme night")));
  EXPECT_FALSE(is_solid({}));
  for (const std::string key : {"shape.fill=letters", "shape.wash=0.5", "shape.shading=0.5",
                                "look.theme=syntax", "look.ink=palette(red, blue)"}) {
    EXPECT_FALSE(is_solid(logo + Keys{key})) << key;
    EXPECT_EQ(warnings(), "") << key;
  }
  for (const std::string line : {"set wash 0.5", "set theme syntax"})
    EXPECT_FALSE(is_solid(logo + script(line))) << line;
}

TEST_F(SolidFill, ItHasTheArtworksOutlineHoweverThePointerPushes) {
  const std::vector<Picture> frames =
      frames_at(plan(alone_ + Keys{"cells.push=40"} +
                     script("move to 240 200 in 0s\nwait 1s\nleave\nreveal in 0.1s")),
                {0, 30, 90});
  EXPECT_NE(frames[0], frames[1]);
  for (const Picture& frame : frames)
    EXPECT_NEAR(covered(frame), covered(frames[2]), 0.004 * covered(frames[2]));
}

TEST_F(SolidFill, ItsGroundComesAndGoesWithoutAPopOrAGhost) {
  std::vector<int> ticks(200);
  std::iota(ticks.begin(), ticks.end(), 0);
  for (const std::string lines : {"unravel in 1s\nknit first in 2s", "crumble\nmorph first",
                                  "burst\nwait 1s\nmorph first", "morph first"}) {
    const std::vector<Picture> frames =
        frames_at(plan(alone_ + Keys{"story.floor=none", "shape.give=0"} + script(lines)), ticks);
    const double whole = covered(frames.front());
    for (std::size_t i = 1; i < frames.size(); ++i)
      ASSERT_LT(std::abs(covered(frames[i]) - covered(frames[i - 1])), 0.25 * whole) << lines << i;
    EXPECT_EQ(frames.back(), frames.front()) << lines;
  }
  EXPECT_EQ(covered(frame_at(plan(alone_ + Keys{"story.floor=none"} + script("burst")), 3)), 0);
}

TEST_F(SolidFill, LooseLettersHaveTheArtworksOwnColour) {
  write("logo.svg", svg_of("<circle cx='50' cy='50' r='50' fill='#3776ab'/>"));
  const Picture picture =
      frame_at(plan(Keys{"shape.file=logo.svg", "threads.count=0", "look.background=white"} +
                    script("burst")),
               0.4);
  EXPECT_LE(levels_apart(strongest(picture, {0, 0, 1080, 1350}), {0x37, 0x76, 0xab}), 2);
}

TEST_F(SolidFill, ACaptionStaysClearOfIt) {
  const Plan zoomed = plan(Keys{"shape.name=circle", "look.ink=black", "look.background=white",
                                "caption.text=A    B", "output.size=300x300"} +
                           script("camera to 240 235 zoom 8 in 0s"));
  const Picture picture = frame_at(zoomed, 0.5);
  const Vec2 middle = caption_at(zoomed).frame.centre();
  EXPECT_GT(luma(picture.at(int(middle.x), int(middle.y))), 220);
  EXPECT_LT(luma(mean_in(picture, {100, 200, 200, 280})), 80);
}

TEST_F(SolidFill, APictureCutFromAWhitePageKeepsNoHalo) {
  must(
      "ffmpeg -v error -f lavfi -i "
      "\"color=white:s=640x640,format=rgb24,geq='r=if(lt(hypot(X-320,Y-320),250),32,255):"
      "g=if(lt(hypot(X-320,Y-320),250),96,255):b=if(lt(hypot(X-320,Y-320),250),200,255)',scale=160:"
      "160:flags=area\" "
      "-frames:v 1 disc.png");
  const Picture picture =
      frame_at(plan(Keys{"shape.file=disc.png", "look.background=black", "output.size=400x400"} +
                    script("reveal in 0s")),
               1);
  EXPECT_LT(strongest(picture, {0, 0, 400, 400})[0], 45);
}

}  // namespace
}  // namespace letterstrings::test
