#include "support/colors.h"

/// Colours, times and sizes as people copy and type them.
namespace letterstrings::test {
namespace {

class Spellings : public Workspace {
 protected:
  /// The value that --resolved writes for the last word of a key.
  std::string resolved(const std::string& arguments, const std::string& word) {
    const std::string scene = run("check --resolved --drag none " + arguments).out;
    const std::size_t start = scene.rfind("\n" + word + " = ") + word.size() + 4;
    return scene.substr(start, scene.find('\n', start) - start);
  }

  /// Nothing but the background, 200 by 100.
  Picture ground(const std::string& paint) {
    return still("--size 200x100 --view 9000,0,200,100 --background " + quote(paint));
  }
};

TEST_F(Spellings, AGradientHasItsDirectionAndItsStops) {
  EXPECT_EQ(ground("linear-gradient(to right, #f00 0%, #00f 100%)"),
            ground("linear(90deg, red, blue)"));
  EXPECT_EQ(ground("linear-gradient(0.75turn, rgb(255, 0, 0), blue);"),
            ground("linear(to left, red, blue)"));
  const Picture stops = ground("linear-gradient(to right, red 0 20%, lime, blue 60%, white 10%)");
  EXPECT_EQ(stops.at(38, 50), (Pixel{255, 0, 0, 255}));
  EXPECT_LE(levels_apart(stops.at(80, 50), {0, 255, 0, 255}), 4);
  EXPECT_LE(levels_apart(stops.at(119, 50), {0, 0, 255, 255}), 4);
  EXPECT_EQ(stops.at(121, 50), (Pixel{255, 255, 255, 255}));
  // The other two corners are half way, whatever the proportions.
  const Picture leaning = ground("linear-gradient(to bottom right, black, white)");
  EXPECT_NEAR(leaning.at(199, 0)[0], 128, 2);
  EXPECT_NEAR(leaning.at(0, 99)[0], 128, 2);
  const Picture circle = ground("radial-gradient(circle at left top, white, black)");
  EXPECT_NEAR(circle.at(90, 0)[0], 255 * (1 - 90.5 / 223.6), 2);
  EXPECT_NEAR(circle.at(0, 90)[0], circle.at(90, 0)[0], 1);
  const Picture ellipse = ground("radial-gradient(at center, white, black)");
  EXPECT_NEAR(ellipse.at(0, 50)[0], ellipse.at(100, 0)[0], 2);
  EXPECT_THAT(refused("check --ink 'linear-gradient(red 10px, blue)'"), HasSubstr("percentages"));
}

TEST_F(Spellings, AResolvedGradientGivesTheSamePixels) {
  for (const std::string paint :
       {"linear-gradient(to left top, red 10%, gold, tan, blue 70% 80%, black)",
        "radial-gradient(circle at 30% 120%, red, blue 50%)",
        "radial-gradient(40% 70% at 0 0, red, 30%, blue)",
        "radial-gradient(closest-corner at 30% 40%, red, blue)"}) {
    const std::string written = resolved("--background " + quote(paint), "background");
    EXPECT_EQ(ground(written.substr(1, written.size() - 2)), ground(paint)) << written;
  }
}

TEST_F(Spellings, TheyWorkInScenesTablesAndScriptsToo) {
  const std::string small = " --scale 0.1 ";
  const Picture plain =
      still(small + "--size 1920x1080 --background 000080 --duration 62 --drag none");
  write("s.toml", "duration = 00:01:02\n[look]\nbackground = 0x000080\n[output]\nsize = '16:9'\n");
  EXPECT_EQ(still("s.toml --drag none" + small), plain);
  EXPECT_EQ(resolved("s.toml", "duration"), "62");
  write("t.csv", "size,background,duration\n1080p,\"rgb(0, 0, 128)\",1m2s\n");
  run("batch --table t.csv --still --drag none -o row.png" + small);
  EXPECT_EQ(decode("row.png").front(), plain);

  write("typed.drag",
        "wait 1 sec\nset look.background rgb(0, 0, 128) in 00:01\nwait 0m 1s\nat "
        "0:00:04\nmove to 9,9\n");
  write("plain.drag", "wait 1s\nset look.background 000080 in 1s\nwait 1s\nat 4s\nmove to 9,9\n");
  for (const std::string at : {"1.5", "4.2"})
    EXPECT_EQ(still("--drag typed.drag --scale 0.2 --at " + at),
              still("--drag plain.drag --scale 0.2 --at " + at));
}

TEST_F(Spellings, AnInkThatFadesAwayKeepsItsHue) {
  write("fade.drag", "set ink transparent in 2s\n");
  for (const std::string fading :
       {"--ink 'linear(red, transparent)'", "--ink 'linear(transparent, red)'",
        "--ink 'linear(red, #00000002)'", "--ink red --drag fade.drag --at 1"}) {
    const Picture picture =
        still("--shape heart --scale 0.2 --background white --set shape.fill=letters " + fading);
    // Over white, red of any opacity leaves the red channel full.
    const std::vector<Pixel> pixels =
        pixels_in(picture, {0, 0, double(picture.width), double(picture.height)});
    EXPECT_GE(std::ranges::min(pixels)[0], 251) << fading;
    EXPECT_LT(strongest(picture, {0, 0, 216, 270})[1], 180) << fading;
  }
}

TEST_F(Spellings, AGradientHasItsRadiiAndItsMidpoints) {
  const Picture sized = ground("radial-gradient(50% 25% at 50% 50%, white 0%, black 100%)");
  EXPECT_NEAR(sized.at(150, 50)[0], 126, 3);
  EXPECT_EQ(sized.at(100, 76)[0], 0);
  EXPECT_NEAR(ground("radial-gradient(closest-side circle, white, black)").at(125, 50)[0], 125, 3);
  const Picture bent = ground("linear-gradient(to right, black, 20%, white)");
  for (const int x : {10, 40, 100, 170})
    EXPECT_NEAR(bent.at(x, 50)[0], 255 * std::pow((x + 0.5) / 200, std::log(0.5) / std::log(0.2)),
                3);
  EXPECT_THAT(refused("check --ink 'linear(red, blue, 20%)'"), HasSubstr("midpoint"));
}

}  // namespace
}  // namespace letterstrings::test
