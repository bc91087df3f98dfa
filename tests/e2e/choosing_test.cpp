/// Strips of moments, and a clip for each person of a list.
#include "support/colors.h"

namespace letterstrings::test {
namespace {

using Strips = Workspace;

TEST_F(Strips, AStripShowsTheClipsOwnFrames) {
  const std::string scene = "--shape heart --then Hi --size 90x120 --fps 10 ";
  const Picture strip = still(scene + "--strip 4");
  ASSERT_EQ(strip.width, 4 * 90 + 3 * 2);
  EXPECT_EQ(pixels_in(strip, {92, 0, 182, 120}),
            pixels_in(still(scene + "--at 2.3"), {0, 0, 90, 120}));
  EXPECT_GT(luma(strongest(strip, {0, 120, 90, double(strip.height)})), 0);
  EXPECT_THAT(refused("still --strip 4 --at 1"), HasSubstr("drop --at"));
  EXPECT_THAT(refused("still --strip 60 --size 4k"), HasSubstr("lower --scale"));
}

TEST_F(Strips, ABatchPutsThemOnItsSheetFromStillsOrFromClips) {
  const std::string batch =
      "batch --seeds 1-2 --shape star --size 80x80 --duration 1 --fps 10 --strip 3 ";
  run(batch + "--still -o 'a/{seed}.png' --sheet a.png --manifest a.json");
  EXPECT_EQ(Json::parse(read("a.json"))["clips"][0]["width"], decode("a/1.png").at(0).width);
  EXPECT_THAT(run(batch + "--still -o 'a/{seed}.png' --manifest a.json --resume").err,
              HasSubstr("kept 2"));
  run("gather a.json --sheet again.png");
  EXPECT_EQ(read("again.png"), read("a.png"));
  run(batch + "-o 'b/{seed}.mp4' --sheet b.png");
  for (const char* sheet : {"a.png", "b.png"})
    EXPECT_GT(decode(sheet).at(0).width, 3 * 300) << sheet;
  EXPECT_THAT(refused(batch), HasSubstr("add --sheet or --still"));
}

using ThankYous = Workspace;

TEST_F(ThankYous, EachPersonGetsTheirOwnNameMarked) {
  write("names.txt", "Ada\nGrace\nKatherine\nMargaret\n");
  write("people.csv", "name,words\nAda,a label\nGrace,not a file\n");
  const std::string batch =
      "batch --strict --shape heart --words names.txt --table people.csv --spotlight '{name}' "
      "--set look.accent=lime --size 500x500 --still -o 'out/{name}.png' --resume";
  run(batch);
  const Rect ada = box_of_color(decode("out/Ada.png").at(0), {0, 255, 0});
  const Rect grace = box_of_color(decode("out/Grace.png").at(0), {0, 255, 0});
  ASSERT_FALSE(ada.empty() || grace.empty());
  EXPECT_FALSE(ada.contains(grace.centre()));
  write("names.txt", "Ada\nGrace\n");
  EXPECT_THAT(run(batch).err, Not(HasSubstr("kept")));
}

}  // namespace
}  // namespace letterstrings::test
