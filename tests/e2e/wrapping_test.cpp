#include "support/traces.h"

/// Text that runs over several lines: in a shape's words, a label, a caption and the cloth.
namespace letterstrings::test {
namespace {

using testing::ElementsAre;

const std::string kHebrewFont = " --font /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
const std::string kKoreanFont = " --font /usr/share/fonts/truetype/wqy/wqy-microhei.ttc";
/// Only the caption is in view.
const std::string kCaption = "--view 9000,0,320,400 --size 320x400 --caption ";
const std::string kWords = "--size 320x400 --text ab --shape-text ";

class Wrapping : public Workspace {
 protected:
  static std::string cloth(const std::string& text, const std::vector<std::string>& keys) {
    std::string flags = "--kind cloth --duration 0.1 --drag none --text " + quote(text);
    for (const std::string& key : keys) flags += " --set cloth." + key;
    return flags;
  }

  /// From left to right, with a dot for each node that has no letter.
  std::vector<std::string> rows(const std::string& flags) {
    const Json columns = trace(flags).front().at("letters").at("threads");
    std::vector<std::string> text(columns.at(0).size());
    for (const Json& column : columns) {
      for (std::size_t row = 0; row < text.size(); ++row) {
        const std::string letter = column.at(row);
        text[row] += letter.empty() || letter == " " ? "." : letter;
      }
    }
    return text;
  }

  static std::string verse(const std::string& text, int columns) {
    return cloth(
        text, {"line_breaks=true", "rows=fit", "repeat=false", fmt::format("columns={}", columns)});
  }
};

TEST_F(Wrapping, EachLineHasItsParagraphsDirection) {
  // A right-to-left mark gives the second line its direction where the break is typed.
  const std::string wrapped = "'אבגדהוזחט Hello שם!'";
  const std::string typed = "'אבגדהוזחט\\n\u200fHello שם!'";
  EXPECT_EQ(still(kWords + wrapped + kHebrewFont), still(kWords + typed + kHebrewFont));
  const std::string large = kHebrewFont + " --set caption.size=1.9";
  EXPECT_EQ(still(kCaption + wrapped + large), still(kCaption + typed + large));
  EXPECT_THAT(rows(verse("אאאאא ab ב!", 8) + kHebrewFont), ElementsAre("אאאאא...", "!ב.ab..."));
  EXPECT_THAT(rows(verse("abcde א c!", 8) + kHebrewFont), ElementsAre("abcde...", "א.c!...."));
}

TEST_F(Wrapping, ARightToLeftCaptionBesideTheSceneIsRaggedOnTheLeft) {
  const Picture picture = still(kCaption + "'םםםםם\\nם' --set caption.position=left" + kHebrewFont);
  const Rect all = ink_box(picture);
  EXPECT_NEAR(ink_box(picture, int(all.centre().y)).right, all.right, 1);
}

TEST_F(Wrapping, KoreanBreaksAtSpacesUnlessItHasNone) {
  EXPECT_EQ(still(kWords + "'생일 축하합니다'" + kKoreanFont),
            still(kWords + "'생일\\n축하합니다'" + kKoreanFont));
  const std::string large = kKoreanFont + " --set caption.size=2";
  EXPECT_EQ(still(kCaption + "'생일을 “축하”합니다'" + large),
            still(kCaption + "'생일을\\n“축하”합니다'" + large));
  const std::string seven = "가나다라마바사";
  EXPECT_EQ(still(kCaption + seven + seven + kKoreanFont),
            still(kCaption + quote(seven + "\\n" + seven) + kKoreanFont));
  EXPECT_THAT(rows(cloth("생일 축하합니다", {"columns=12", "rows=2"}) + kKoreanFont),
              ElementsAre("생일..........", "축하합니다......."));
}

TEST_F(Wrapping, ASoftHyphenShowsOnlyAtABreak) {
  EXPECT_EQ(still(kWords + "Sommer\u00adabend"), still(kWords + "'Sommer-\\nabend'"));
  const std::string label = "--size 320x400 --text ab --shape star --label ";
  EXPECT_EQ(still(label + "Donaudampfschiff\u00adfahrtsgesellschaft"),
            still(label + "'Donaudampfschiff-\\nfahrtsgesellschaft'"));
  const std::string large = " --set caption.size=2";
  EXPECT_EQ(still(kCaption + "Sommer\u00adabende" + large),
            still(kCaption + "'Sommer-\\nabende'" + large));
  EXPECT_EQ(still(kCaption + "Som\u00admer\u00ad"), still(kCaption + "Sommer"));
  EXPECT_THAT(rows(verse("Ge\u00adburts\u00adtag", 8)), ElementsAre("Geburts-", "tag....."));
  EXPECT_THAT(rows(verse("Ge\u00adburts\u00adtag", 7)),
              ElementsAre("Ge-....", "burts-.", "tag...."));
}

TEST_F(Wrapping, TallLinesStandClearOfEachOther) {
  const auto height = [&](const std::string& flags) { return ink_box(still(flags)).height(); };
  const std::string low = "q\u0323";
  const std::string high = "X\u0302";
  const auto caption = [&](const std::string& text) {
    return height(kCaption + quote(text) + kHebrewFont);
  };
  EXPECT_GE(caption(low + "\\n" + high), caption(low) + caption(high));
  const auto woven = [&](const std::string& text) {
    return height(cloth(text, {"columns=2", "rows=2", "repeat=false", "pins=all"}) + kHebrewFont +
                  " --size 300x400 --view 100,-100,300,400");
  };
  EXPECT_GE(woven(low + " " + high), woven(low) + woven(high));
}

TEST_F(Wrapping, TheClothKeepsWordsTogetherAtANoBreakSpace) {
  for (const std::string space : {"\u00a0", "\u202f", "\u2007"})
    EXPECT_THAT(rows(verse("go 10" + space + "km", 6)), ElementsAre("go....", "10.km."));
  EXPECT_THAT(rows(cloth("go 10\u00a0km", {"columns=6", "rows=2"})),
              ElementsAre("go....", "10..km"));
  // Words that cannot share a row still break there.
  EXPECT_THAT(rows(verse("four\u00a0five", 6)), ElementsAre("four..", "five.."));
}

TEST_F(Wrapping, EveryKindOfLineBreakBreaksALine) {
  for (const std::string scene :
       {"--text ab --caption", "--text ab --subtitle", "--text ab --shape-text",
        "--text ab --shape star --label", "--kind cloth --set cloth.line_breaks=true --text",
        "--kind rope --set threads.style=letters --text"}) {
    const auto drawn = [&](const std::string& between) {
      return still("--size 160x200 " + scene + " " + quote("a" + between + "be"));
    };
    const Picture wanted = drawn("\n");
    for (const std::string between : {"\r\n", "\r", "\v", "\f", "\xc2\x85", "\u2028", "\u2029"})
      EXPECT_EQ(drawn(between), wanted) << scene << testing::PrintToString(between);
  }
}

TEST_F(Wrapping, AnEntryOfAListKeepsWhatFollowsALineBreak) {
  const auto drawn = [&](const std::string& list) {
    write("words.txt", list);
    return still("--size 320x400 --threads 0 --shape circle --set text.words=words.txt");
  };
  EXPECT_EQ(drawn("one\u2028two\nthree\n"), drawn("one two\nthree\n"));
}

TEST_F(Wrapping, BracketsAreMirroredInRightToLeftText) {
  const std::string text = "א(ב)«ג»≤ד";
  const std::string shown = "ד≥«ג»(ב)א";
  EXPECT_THAT(rows(verse(text + "\nf(x)<1", 12) + kHebrewFont),
              ElementsAre(HasSubstr(shown), HasSubstr("f(x)<1")));
  const auto threads = [&](const std::string& flags) {
    const Json header = trace("--duration 0.1 --drag none " + flags + kHebrewFont).front();
    std::vector<std::string> all;
    for (const Json& thread : header.at("letters").at("threads")) {
      all.emplace_back();
      for (const Json& letter : thread) all.back() += letter.get<std::string>();
    }
    return all;
  };
  const std::string rope = "--kind rope --set threads.style=letters ";
  EXPECT_THAT(threads(rope + "--text " + quote(text + "\nf(x)<1")), ElementsAre(shown, "f(x)<1"));
  EXPECT_THAT(threads(rope + "--set rope.segments=8 --text " + quote(text)), ElementsAre(shown));
  EXPECT_THAT(threads(rope + "--size 400x800 --text 'אבגדהוזח (abc abcdefghijk)'"),
              ElementsAre("חזוהדגבא", "abc)", "(abcdefghijk"));
  const std::string phrase = "--shape star --threads 1 --set threads.phrases=" + quote(text);
  EXPECT_THAT(threads(phrase + " --set threads.orient=along"), ElementsAre(shown));
  EXPECT_THAT(threads(phrase), ElementsAre("א)ב(»ג«≥ד"));
  EXPECT_THAT(threads("--shape star --threads 1 --set threads.orient=along --text 'א(ב)'").front(),
              HasSubstr("(ב)א"));
}

}  // namespace
}  // namespace letterstrings::test
