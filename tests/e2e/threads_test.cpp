#include "support/colors.h"
#include "support/traces.h"

namespace letterstrings::test {
namespace {

class Threads : public Workspace {
 protected:
  Json start(const std::string& flags) {
    return trace("--duration 0.1 --drag none " + flags).front();
  }
  static double first_link(const Json& line) {
    return distance(node(line, 1, 0), node(line, 1, 1));
  }
};

TEST_F(Threads, HaveTheirOwnSizeHoweverFineTheGrid) {
  const std::string still_air = "--shape circle --set physics.breeze=0 ";
  const double usual = first_link(start(still_air + "--set shape.density=1.5"));
  EXPECT_NEAR(first_link(start(still_air + "--set shape.density=4")), usual, 0.05 * usual);
  for (const int size : {10, 30}) {
    const std::string flags = fmt::format("{}--set threads.size={}", still_air, size);
    EXPECT_NEAR(first_link(start(flags)), 1.06 * size, 0.06 * size);
  }
}

TEST_F(Threads, LettersStandUprightOrRunAlong) {
  const auto letter_box = [&](const std::string& orient) {
    const std::string flags =
        "--shape circle --threads 1 --set 'threads.phrases=[\"H\"]' --set threads.size=40 --set "
        "threads.colors=red --set physics.breeze=0 --set threads.orient=" +
        orient;
    const Vec2 at = node(start(flags), 1, 0);
    const Picture picture =
        still(fmt::format("{} --size 100x100 --view {},{},100,100", flags, at.x - 50, at.y - 50));
    // The knot, which has the letter's colour, lies below this.
    Picture above = picture;
    above.height = 72;
    return box_of_color(above, {255, 0, 0});
  };
  const Rect upright = letter_box("upright");
  const Rect along = letter_box("along");
  EXPECT_NEAR(upright.height(), 0.73 * 40 - 2, 1);  // A capital, less its soft edges.
  EXPECT_LT(upright.width(), 0.6 * 40);
  EXPECT_NEAR(along.width(), upright.height(), 2);
  EXPECT_NEAR(along.height(), upright.width(), 2);
}

TEST_F(Threads, TakeTheirColoursFromTheLeftAndStartOver) {
  const Picture picture = still(
      "--shape cloud --threads 3 --size 400x500 --set threads.size=30 --text Hello "
      R"(--set 'threads.colors=["red", "blue"]')");
  const Rect red = box_of_color(picture, {255, 0, 0});
  const Rect blue = box_of_color(picture, {0, 0, 255});
  EXPECT_GT(blue.height(), 40);
  EXPECT_LT(red.left + 30, blue.left);
  EXPECT_GT(red.right - 30, blue.right);
}

TEST_F(Threads, FirstLettersAreClearOfTheShape) {
  for (const std::string shape : {"--shape-text v2.0", "--shape heart", "--shape star"}) {
    const Json line = start(shape + " --set threads.size=16");
    ASSERT_GE(line.at("threads").size(), 3);
    for (const Json& thread : line.at("threads")) {
      for (const Json& cell : line.at("cells"))
        ASSERT_GT(distance(point(thread.at(0)), point(cell)), 8) << shape;
    }
  }
}

TEST_F(Threads, AnAnchorMovesWithItsCell) {
  const std::string scene =
      "--shape circle --threads 1 --set cells.wobble=0 --set cells.push=20 --set shape.give=0 ";
  const Vec2 anchor = node(start(scene), 1, 0);
  write("hover.drag", fmt::format("move to {} {} in 0s\nwait 2s\n", anchor.x - 25, anchor.y));
  const std::vector<Json> lines = trace(scene + "--drag hover.drag --duration 1.5 --every 90");
  const Vec2 shift = node(lines.back(), 1, 0) - anchor;
  EXPECT_GT(shift.x, 5);
  const Json& cells = lines.front().at("cells");
  int alike = 0;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const Vec2 moved = point(lines.back().at("cells").at(i)) - point(cells[i]);
    alike += int(distance(point(cells[i]), anchor) < 25 && distance(moved, shift) < 0.01);
  }
  EXPECT_EQ(alike, 1);
}

TEST_F(Threads, OfAnOwnShapeStartSettled) {
  EXPECT_EQ(start("--shape star"), start("--shape star --pose settled"));
  EXPECT_NE(start("--shape star"), start("--shape star --pose built"));
}

TEST_F(Threads, LongPhrasesThatShrinkTheirLettersAreNamedInAWarning) {
  const auto messages = [&](int letters, const std::string& flags) {
    return run(fmt::format("check --shape heart --set 'threads.phrases=[\"{}\"]' {}",
                           std::string(letters, 'e'), flags))
        .err;
  };
  const std::string warning = "too small to read; shorten threads.phrases";
  EXPECT_THAT(messages(200, "--duration 1"), HasSubstr(warning));
  // The later shape has no phrases, and its letters are large.
  EXPECT_THAT(messages(400, "--then Hi --story morph"), HasSubstr(warning));
  EXPECT_THAT(messages(80, "--duration 1"), Not(HasSubstr("too small")));
}

TEST_F(Threads, OnlyTheirLettersCanBeTooSmallAndNotInADraft) {
  const auto messages = [&](const std::string& flags) {
    return run("check --shape star --duration 1 " + flags).err;
  };
  EXPECT_THAT(messages("--size 108x135"),
              HasSubstr("too small to read; raise --size or threads.size"));
  for (const char* flags :
       {"--scale 0.1", "--size 108x135 --threads 0", "--size 300x375 --set shape.density=6"})
    EXPECT_THAT(messages(flags), Not(HasSubstr("too small"))) << flags;
}

}  // namespace
}  // namespace letterstrings::test
