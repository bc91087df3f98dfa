#include "support/colors.h"
#include "support/traces.h"

namespace letterstrings::test {
namespace {

class Arrangement : public Workspace {
 protected:
  Json start(const std::string& flags) {
    return trace("--duration 0.1 --drag none " + flags).front();
  }
};

TEST_F(Arrangement, ALabelStandsRightOfTheShapeOrBelowIt) {
  write("logo.svg", svg_of("<circle cx='50' cy='50' r='40' fill='#d00000'/>"));
  const auto boxes = [&](const std::string& flags) {
    const Picture picture =
        still("--shape-file logo.svg --label HELM --threads 0 --size 600x600 " + flags);
    return std::pair{box_of_color(picture, {0xd0, 0, 0}),
                     box_of_color(picture, {0x14, 0x13, 0x10})};
  };
  for (const char* flags : {"--set shape.label_position=right", "--set shape.room=4:1"}) {
    const auto [logo, word] = boxes(flags);
    EXPECT_GT(word.left, logo.right) << flags;
    EXPECT_GT(word.width(), 100) << flags;
    EXPECT_NEAR(word.centre().y, logo.centre().y, 10) << flags;
  }
  for (const char* flags : {"--set shape.label_position=below", "--set shape.room=1:2"}) {
    const auto [logo, word] = boxes(flags);
    EXPECT_GT(word.top, logo.bottom) << flags;
    EXPECT_GT(word.width(), 100) << flags;
    EXPECT_NEAR(word.centre().x, logo.centre().x, 10) << flags;
  }
}

TEST_F(Arrangement, OnlyAColumnWithTheDottedNameSetsTheLabel) {
  write("plain.csv", "label\nHi\n");
  write("dotted.csv", "shape.label\nHi\n");
  const std::string scene = "--shape star --size 200x250 ";
  run("batch --still --table plain.csv -o 'plain-{label}.png' " + scene);
  run("batch --still --table dotted.csv -o dotted.png " + scene);
  EXPECT_EQ(decode("plain-Hi.png").at(0), still(scene));
  EXPECT_EQ(decode("dotted.png").at(0), still(scene + "--label Hi"));
  EXPECT_NE(still(scene), still(scene + "--label Hi"));
}

TEST_F(Arrangement, EveryPresetIsMostlyFilled) {
  for (const std::string preset : {"reels", "tiktok", "shorts", "youtube", "x", "linkedin",
                                   "github", "readme", "square", "banner"}) {
    const Picture picture =
        still("--shape-text Launch --scale 0.25 --format png --preset " + preset);
    const Rect ink = ink_box(picture);
    const double across = ink.width() / picture.width;
    const double down = ink.height() / picture.height;
    EXPECT_GT(std::max(across, down), 0.72) << preset;
    // The word stands in the middle, so only the lower half has threads.
    EXPECT_GT(std::min(across, down), 0.35) << preset;
  }
}

TEST_F(Arrangement, ABannerIsAWideGifThatLoops) {
  run("render --shape-text Hi --preset banner --duration 2 -o banner.gif");
  const Json stream = probe("banner.gif").at("streams").at(0);
  EXPECT_EQ(stream.at("width"), 1280);
  EXPECT_EQ(stream.at("height"), 400);
  EXPECT_EQ(stream.at("nb_read_frames"), "50");
  const std::string resolved = run("check --resolved --preset banner").out;
  EXPECT_THAT(resolved, HasSubstr("loop = true"));
  EXPECT_THAT(resolved, HasSubstr("format = \"gif\""));
}

TEST_F(Arrangement, TheSubtitleHasItsOwnSize) {
  // The subtitle is the widest line, and the only thing that is nearly red.
  const auto width = [&](const std::string& share) {
    return box_of_color(
               still("--shape circle --threads 0 --size 800x1000 --caption I --subtitle HHHHHH "
                     "--set caption.color=red --set caption.subtitle_size=" +
                     share),
               {255, 0, 0}, 90)
        .width();
  };
  EXPECT_NEAR(width("0.8") / width("0.4"), 2, 0.06);
}

}  // namespace
}  // namespace letterstrings::test
