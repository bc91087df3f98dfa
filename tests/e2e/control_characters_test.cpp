#include <algorithm>

#include "support/workspace.h"

namespace letterstrings::test {
namespace {

using ControlCharacters = Workspace;

// The second byte of the last letter is that of U+009B.
const std::string kRaw = "a\a\b\t\r\x1b\x7f\xc2\x9b|\x9b|\nwrote \xc4\x9b";
const std::string kShown =
    R"(a\x07\x08\x09\x0d\x1b\x7f\u009b|\x9b|\x0awrote )" + std::string("\xc4\x9b");

std::ptrdiff_t count_lines(const std::string& text) { return std::ranges::count(text, '\n'); }

TEST_F(ControlCharacters, EveryKindOfMessageSpellsThemOut) {
  write(kRaw + ".toml", "");
  for (const std::string& arguments :
       {"check " + quote(kRaw), "check --quiet " + quote(kRaw + ".toml"), quote(kRaw),
        "still --size 320x400 -o " + quote(kRaw + ".png")}) {
    const std::string said = shell("letterstrings " + arguments).err;
    EXPECT_THAT(said, HasSubstr(kShown));
    EXPECT_EQ(count_lines(said), 1) << said;
  }
}

TEST_F(ControlCharacters, AListOfBadRowsHasOneLineForEach) {
  write("t.csv", "text-file\n\"no\a\xc2\x9b:\n  such\"\nabsent\n");
  const std::string said = refused("batch --table t.csv");
  EXPECT_THAT(said, HasSubstr("because of 2 bad rows:\n  t.csv:2"));
  EXPECT_THAT(said, HasSubstr(R"(no\x07\u009b:\x0a  such)"));
  EXPECT_EQ(count_lines(said), 3) << said;
}

TEST_F(ControlCharacters, TheCueSheetSpellsThemOut) {
  write("p.drag",
        "wait\t1s # \a\x1b[2J\xc2\x9b"
        "2J\n");
  EXPECT_THAT(run("check --cues --drag p.drag").out, HasSubstr(R"(wait 1s # \x07\x1b[2J\u009b2J)"));
}

}  // namespace
}  // namespace letterstrings::test
