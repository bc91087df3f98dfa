#include "support/traces.h"

namespace letterstrings::test {
namespace {

using testing::ElementsAre;

class Verse : public Workspace {
 protected:
  void SetUp() override {
    Workspace::SetUp();
    write("verse.txt", "one two\n  three\n\nfour\n");
  }

  static std::string scene(const std::vector<std::string>& keys) {
    std::string flags = "--kind cloth --text-file verse.txt --duration 0.1 --drag none";
    for (const std::string& key : keys) flags += " --set cloth." + key;
    return flags;
  }

  /// With a dot for each node that has no letter.
  std::vector<std::string> rows(const std::vector<std::string>& keys) {
    const Json columns = trace(scene(keys)).front().at("letters").at("threads");
    std::vector<std::string> text(columns.at(0).size());
    for (const Json& column : columns) {
      for (std::size_t row = 0; row < text.size(); ++row) {
        const std::string letter = column.at(row);
        text[row] += letter.empty() || letter == " " ? "." : letter;
      }
    }
    return text;
  }
};

TEST_F(Verse, KeepsItsLinesAndIndentsOnAClothThatFits) {
  EXPECT_THAT(rows({"line_breaks=true", "columns=fit", "rows=fit"}),
              ElementsAre("one.two", "..three", ".......", "four..."));
}

TEST_F(Verse, IsAligned) {
  write("verse.txt", "a b\nc");
  const auto aligned = [&](const std::string& align) {
    return rows({"line_breaks=true", "columns=5", "rows=fit", "align=" + align});
  };
  EXPECT_THAT(aligned("left"), ElementsAre("a.b..", "c...."));
  EXPECT_THAT(aligned("center"), ElementsAre(".a.b.", "..c.."));
  EXPECT_THAT(aligned("right"), ElementsAre("..a.b", "....c"));
  write("verse.txt", "a b long");
  EXPECT_THAT(rows({"columns=5", "rows=fit", "repeat=false"}), ElementsAre("a...b", "long."));
}

TEST_F(Verse, RepeatsUnlessToldNotTo) {
  write("verse.txt", "ab\ncd\n");
  EXPECT_THAT(rows({"line_breaks=true", "columns=2", "rows=4"}),
              ElementsAre("ab", "cd", "ab", "cd"));
  EXPECT_THAT(rows({"line_breaks=true", "columns=2", "rows=4", "repeat=false"}),
              ElementsAre("ab", "cd", "..", ".."));
}

TEST_F(Verse, AProportionalFontIsSpacedByItsAdvances) {
  const auto width = [&](const std::string& line, const std::string& font) {
    write("verse.txt", line);
    return ink_box(still(scene({"line_breaks=true", "columns=24", "rows=2", "repeat=false"}) +
                         " --size 600x200 " + font))
        .width();
  };
  const std::string inter = R"(--font "$SOURCE"/fonts/Inter-SemiBold.otf)";
  // Inter's m is over three times as wide as its i.
  EXPECT_NEAR(width("mmmmmmmm", inter) / width("iiiiiiii", inter), 3.5, 0.4);
  EXPECT_NEAR(width("mmmmmmmm", "") / width("iiiiiiii", ""), 1, 0.05);
}

TEST_F(Verse, SaysWhenItDoesNotFit) {
  const auto messages = [&](const std::vector<std::string>& keys) {
    return run("check " + scene(keys)).err;
  };
  EXPECT_THAT(messages({"line_breaks=true", "rows=2"}),
              HasSubstr("warning: --set: the text does not fit in 2 rows"));
  EXPECT_THAT(messages({"columns=4", "rows=2"}),
              HasSubstr("notice: --set: the text does not fit in 2 rows"));
  EXPECT_THAT(messages({"line_breaks=true", "columns=5", "rows=fit"}),
              HasSubstr("some lines are wrapped to fit 5 columns"));
  EXPECT_THAT(messages({"line_breaks=true", "columns=fit", "rows=fit"}), Not(HasSubstr(" fit")));
}

}  // namespace
}  // namespace letterstrings::test
