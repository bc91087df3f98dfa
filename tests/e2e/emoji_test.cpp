#include "support/colors.h"

namespace letterstrings::test {
namespace {

const std::string kPlain = "--size 400x500 --background white --ink black ";
/// The caption alone.
const std::string kEmojiCaption = kPlain + "--view 9000,0,400,500 --caption ";
const std::string kEmojiFont = "\"$SOURCE/fonts/NotoColorEmoji.ttf\"";

/// The box round the vivid pixels whose hue is near this one.
Rect box_of_hue(const Picture& picture, double degrees) {
  Rect box;
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      const Pixel c = picture.at(x, y);
      const int chroma = std::max({c[0], c[1], c[2]}) - std::min({c[0], c[1], c[2]});
      if (chroma > 70 && std::abs(std::remainder(hue(c) - degrees, 360)) < 25)
        box.include({x + 0.5, y + 0.5});
    }
  }
  return box;
}

constexpr double kRed = 0;
constexpr double kYellow = 45;
constexpr double kBlue = 210;

using Emoji = Workspace;

TEST_F(Emoji, ACaptionHasThemInColor) {
  const Picture picture = still(kEmojiCaption + "'🔴 feat: 🔵' --strict");
  const Rect red = box_of_hue(picture, kRed);
  EXPECT_GT(red.width(), 12);
  EXPECT_NEAR(red.width(), red.height(), 2);
  EXPECT_LT(red.right + 2 * red.width(), box_of_hue(picture, kBlue).left);
}

TEST_F(Emoji, ASequenceIsOnePicture) {
  const auto width = [&](const std::string& text) {
    const Picture picture = still(kEmojiCaption + quote(text));
    Rect all;
    for (int y = 0; y < picture.height; ++y) {
      for (int x = 0; x < picture.width; ++x) {
        if (luma(picture.at(x, y)) < 230) all.include({x + 0.5, y + 0.5});
      }
    }
    EXPECT_FALSE(all.empty()) << text;
    return all.width();
  };
  const double one = width("🔴");
  for (const std::string sequence : {"❤️", "🇫🇷", "👩\u200d🚀", "👍🏽", "1️⃣", "🏳️\u200d🌈"})
    EXPECT_LT(width(sequence), 1.2 * one) << sequence;
  const Picture france = still(kEmojiCaption + "🇫🇷");
  EXPECT_LT(box_of_hue(france, 225).right, box_of_hue(france, kRed).left);
}

TEST_F(Emoji, InAShapeEachKeepsItsColorsAndLettersKeepTheInk) {
  const Picture picture = still(
      "--size 600x300 --background white --threads 0 --set shape.room=2:1 --shape-text 🔴H🔵");
  const Rect red = box_of_hue(picture, kRed);
  const Rect blue = box_of_hue(picture, kBlue);
  EXPECT_GT(red.width(), 100);
  EXPECT_NEAR(red.width(), blue.height(), 12);
  EXPECT_LT(luma(strongest(picture, {red.right + 8, red.top, blue.left - 8, red.bottom})), 70);
  const Picture labelled = still("--size 400x500 --background white --shape star --label 🔵");
  EXPECT_GT(box_of_hue(labelled, kBlue).width(), 40);
}

TEST_F(Emoji, AsLettersTheyFillCellsAndTurnWithThreads) {
  EXPECT_GT(box_of_hue(still(kPlain + "--shape star --text a🔵 --strict"), kBlue).width(), 200);
  const std::string clip =
      kPlain + "--scale 0.5 --shape star --set threads.phrases=🔴🔵🔴🔵 --duration 3 --fps 4 ";
  run("render -o f/ " + clip);
  EXPECT_EQ(decode("f/00009.png").front(), still(clip + "--at 2.25"));
}

TEST_F(Emoji, TheyComeBeforeATextFontsOutlines) {
  const std::string outline =
      kEmojiCaption + "😀 --font /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
  EXPECT_FALSE(box_of_hue(still(outline), kYellow).empty());
}

TEST_F(Emoji, AnEmojiFontSuppliesNothingElse) {
  const std::string scene = kPlain + "--kind cloth --text '#1 2' --caption '🚀 #12 * 3'";
  EXPECT_EQ(still(scene + " --font " + kEmojiFont), still(scene));
}

TEST_F(Emoji, ACellOfATableMayHoldOne) {
  write("t.csv", "caption\nplain\n🔴 hot\n");
  run("batch --strict --table t.csv --still " + kPlain);
  EXPECT_FALSE(box_of_hue(decode("out/2.png").front(), kRed).empty());
  write("names.csv", "name\n🔵\n");
  run("batch --table names.csv --still -o '{name}.png' --sheet sheet.png " + kPlain);
  EXPECT_GT(box_of_hue(decode("sheet.png").front(), kBlue).width(), 10);
}

TEST_F(Emoji, TheBlobAndTheRopeHaveThemAmongTheirLetters) {
  for (const std::string scene :
       {"", "--kind rope --set threads.style=letters",
        "--kind rope --set threads.style=letters --set rope.segments=9"}) {
    EXPECT_FALSE(box_of_hue(still(kPlain + "--strict --text ab🔵cd " + scene), kBlue).empty())
        << scene;
  }
}

}  // namespace
}  // namespace letterstrings::test
