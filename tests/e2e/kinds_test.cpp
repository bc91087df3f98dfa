#include "support/traces.h"

namespace letterstrings::test {
namespace {

class Kinds : public Workspace {
 protected:
  Json at_rest(const std::string& arguments) {
    return trace("--drag none --pose settled --every 999 " + arguments)[0];
  }
};

TEST_F(Kinds, ASlackRopeSettlesOnTheCatenary) {
  const Json rope = trace(
      "--kind rope --drag none --duration 30 --every 1800 --set rope.length=1.2 "
      "--set physics.stiffness=64 --set physics.substeps=4")[1]["threads"][0];
  // The catenary a cosh(x / a) of length 1.2 spans has sinh(u) / u = 1.2, with u = span / 2a.
  double u = 1;
  for (int i = 0; i < 200; ++i) u = std::asinh(1.2 * u);
  const double a = 486.4 / 2 / u;
  for (const Json& pair : rope) {
    const Vec2 p = point(pair);
    EXPECT_NEAR(p.y, 118.75 + a * (std::cosh(u) - std::cosh((p.x - 380) / a)), 0.5);
  }
}

TEST_F(Kinds, MoreStiffnessGivesLessStretch) {
  double previous = 1e9;
  for (const int passes : {1, 6, 20, 64}) {
    const double length = thread_length(
        at_rest(fmt::format("--kind rope --set physics.stiffness={}", passes))["threads"][0]);
    EXPECT_LT(length, previous);
    previous = length;
  }
}

TEST_F(Kinds, TheFloorStopsTheRope) {
  double lowest = 0;
  const Json line = at_rest("--kind rope --set rope.length=2.5");
  for (const Json& pair : line["threads"][0]) lowest = std::max(lowest, point(pair).y);
  EXPECT_EQ(lowest, 471);
}

TEST_F(Kinds, FourSubstepsCutTheStretchAndStayStableFarPastTheReach) {
  EXPECT_NEAR(thread_length(at_rest("")["threads"][0]) / (37 * 13), 1.13, 0.01);
  EXPECT_LT(thread_length(at_rest("--set physics.substeps=4")["threads"][0]) / (37 * 13), 1.01);
  write("p.drag", "grab thread 1 tip\nmove by 5000 -3000 in 0.3s\nwait 1s\nrelease\nlinger 20s");
  const auto lines = trace("--drag p.drag --set physics.substeps=4 --every 30");
  for (const Json& line : lines) EXPECT_LT(thread_length(line["threads"][0]), 8000);
  EXPECT_LT(thread_length(lines.back()["threads"][0]) / (37 * 13), 1.01);
}

TEST_F(Kinds, SubstepsKeepThePaceOfASwingAndOfAThrow) {
  // A single link cannot stretch, so only the pace could differ.
  write("p.drag",
        "grab thread 1 tip\nmove to 110 108.3 in 0.5s\nwait 0.1s\nmove to 105 112 in 0.05s ease "
        "linear\nrelease\n");
  const auto tip = [&](int substeps, const std::string& mode) {
    return node(
        trace(fmt::format("--drag p.drag --duration 1.3 --every 68 --set "
                          "'threads.anchors=[[100,100]]' --set threads.max_length=2 "
                          "--set physics.stir=0 --set physics.release={} --set physics.substeps={}",
                          mode, substeps))[1],
        1, 1);
  };
  for (const char* mode : {"throw", "drop"})
    EXPECT_LT(distance(tip(1, mode), tip(16, mode)), 1.5) << mode;
  EXPECT_GT(distance(tip(16, "throw"), tip(16, "drop")), 4);
}

TEST_F(Kinds, TheMiddleOfARopeFallsFreelyAtFirst) {
  for (const int substeps : {1, 8}) {
    const auto lines = trace(fmt::format(
        "--kind rope --drag none --duration 0.1 --set physics.damping=1 --set physics.substeps={}",
        substeps));
    // Verlet from rest: g t (t + step) / 2.
    EXPECT_NEAR(node(lines[3], 1, 11).y - 118.75, 0.4 * 3 * (3 + 1.0 / substeps) / 2, 1e-3);
  }
}

TEST_F(Kinds, SettledBeginsAtRestAndLongHangingThreadsWarn) {
  const auto lines =
      trace("--drag none --pose settled --duration 1 --every 60 --set physics.breeze=0");
  EXPECT_LT(distance(node(lines[0], 1, -1), node(lines[1], 1, -1)), 0.05);
  EXPECT_THAT(run("check --set physics.gravity=2").err, HasSubstr("raise the sub-steps"));
}

TEST_F(Kinds, ARopeCarriesALineOfTextWithItsSpaces) {
  const std::string rope = "--kind rope --set threads.style=letters ";
  const Json line = at_rest(rope + "--text 'to be  or not'");
  EXPECT_EQ(spelled(line["letters"]["threads"][0]), "to be or not");
  EXPECT_LT(node(line, 1, 0).x, node(line, 1, -1).x);
  EXPECT_EQ(spelled(at_rest(rope + "--text ab --set rope.segments=6")["letters"]["threads"][0]),
            "ab ab a");
  // Level and upright at tick 0: underscores make a flat line below the rope.
  const Rect ink = ink_box(
      still(rope + "--text ____________________ --theme paper --size 760x475 --view 0,0,760,475"));
  EXPECT_LT(ink.height(), 8);
  EXPECT_GT(ink.top, 118.75);
}

TEST_F(Kinds, RopeKeysSetItsSizeAndColours) {
  const Json line = at_rest("--kind rope --set rope.segments=10 --set rope.span=300");
  EXPECT_EQ(line["threads"][0].size(), 11);
  EXPECT_EQ(node(line, 1, -1).x - node(line, 1, 0).x, 300);
  const Picture rope = still(
      "--kind rope --size 760x475 --background black --ink red --set look.pin=lime --set "
      "look.node=blue --set look.glow=0");
  EXPECT_EQ(rope.at(136, 118), (std::array{0, 255, 0, 255}));
  EXPECT_EQ(rope.at(380, 118), (std::array{0, 0, 255, 255}));
  EXPECT_EQ(rope.at(391, 118), (std::array{230, 0, 0, 255}));
  EXPECT_EQ(rope.at(391, 124), (std::array{0, 0, 0, 255}));
}

TEST_F(Kinds, ClothReadsRowByRowAndHangsFromItsPins) {
  const std::string cloth =
      "--kind cloth --set cloth.columns=7 --set cloth.rows=3 --text 'one two\nsix  ten' ";
  const auto lines = trace(cloth + "--drag none --every 120 --set 'cloth.pins=[1,7]'");
  std::string page;
  for (int row = 0; row < 3; ++row) {
    for (const Json& column : lines[0]["letters"]["threads"])
      page += column[row].get<std::string>();
    page += '|';
  }
  EXPECT_EQ(page, "one two|six ten|one two|");
  EXPECT_EQ(node(lines[1], 7, 0), node(lines[0], 7, 0));
  EXPECT_GT(node(lines[1], 4, 0).y, node(lines[0], 4, 0).y + 1);
  EXPECT_THAT(refused("check " + cloth + "--set 'cloth.pins=[8]'"), HasSubstr("no column 8"));
}

TEST_F(Kinds, ClothSwaysIsStirredAndIsStifferWithDiagonals) {
  const auto sway = [&](const std::string& arguments) {
    double most = 0;
    const auto lines = trace(
        "--kind cloth --set cloth.columns=8 --set cloth.rows=8 --pose settled --duration 3 --every "
        "10 " +
        arguments);
    for (const Json& line : lines)
      most = std::max(most, distance(node(line, 4, -1), node(lines[0], 4, -1)));
    return most;
  };
  write("p.drag", "move to 100 200 in 0s\nmove to 200 200 in 2s\n");
  EXPECT_GT(sway("--drag none"), 5);
  EXPECT_LT(sway("--drag none --set physics.breeze=0"), 0.1);
  EXPECT_GT(sway("--drag p.drag --set physics.breeze=0"), 10);
  EXPECT_LT(sway("--drag none --set cloth.diagonals=true"), sway("--drag none") / 3);
}

TEST_F(Kinds, EveryKindTakesEitherThreadStyleAndGuides) {
  for (const std::string kind : {"strings", "rope", "cloth"}) {
    const std::string scene = "--size 400x400 --at 2 --kind " + kind;
    const Picture cords = still(scene + " --set threads.style=cord");
    EXPECT_NE(cords, still(scene + " --set threads.style=letters"));
    EXPECT_EQ(count_near(cords, {0x1f, 0x7a, 0xe0}, 2), 0);
    EXPECT_GT(count_near(still(scene + " --guides"), {0x1f, 0x7a, 0xe0}, 2), 60) << kind;
  }
}

TEST_F(Kinds, AKeyForAnotherKindIsReportedAndChangesNothing) {
  EXPECT_THAT(run("check --set rope.length=2").err, HasSubstr("rope.length has no effect here"));
  EXPECT_THAT(refused("check --kind cloth --shape star --strict"),
              HasSubstr("only to the strings kind"));
  EXPECT_EQ(run("trace --kind rope --every 99 --set physics.stir=5").out,
            run("trace --kind rope --every 99").out);
}

TEST_F(Kinds, TheRopesGradientDoesNotBandInAnMp4) {
  // Near the last frame, in the part that the rope has swept.
  const std::string scene = "--kind rope --size 640x400 --duration 3 --fps 30 ";
  run("render " + scene + "-o good.mp4");
  run("render " + scene + "--quality draft -o draft.mp4");
  const auto longest_flat_run = [&](const std::string& file) {
    const std::string luma =
        must("ffmpeg -v error -i " + file + " -vf 'select=eq(n\\,86)' -frames:v 1 -f rawvideo -");
    std::size_t longest = 0;
    for (int y = 40; y < 240; y += 10) {
      for (std::size_t x = 130, run = 0; x < 510; ++x) {
        run = luma[y * 640 + x] == luma[y * 640 + x - 1] &&
                      luma[y * 640 + x] == luma[(y + 1) * 640 + x] &&
                      luma[y * 640 + x] == luma[(y + 2) * 640 + x] &&
                      luma[y * 640 + x] == luma[(y + 3) * 640 + x]
                  ? run + 1
                  : 0;
        longest = std::max(longest, run);
      }
    }
    return longest;
  };
  EXPECT_LT(longest_flat_run("good.mp4"), 24);
  EXPECT_GT(longest_flat_run("draft.mp4"), 48);  // The measure does see bands.
}

}  // namespace
}  // namespace letterstrings::test
