#include "support/workspace.h"

/// Text, tables and recordings as other programs save them.
namespace letterstrings::test {
namespace {

using RealText = Workspace;

const std::string kSmall = "--size 320x400 ";

TEST_F(RealText, TerminalCodesAreLeftOut) {
  const std::string colored =
      "\x1b]0;a title\a\x1b[1;32mPASS\x1b(B\x1b[m "
      "\x1b]8;;http://x.example\x1b\\link\x1b]8;;\x1b\\\x1b[K";
  write("log.txt", colored + "\n");
  EXPECT_EQ(still(kSmall + "--text-file log.txt --set text.offset=2"),
            still(kSmall + "--text 'PASS link' --set text.offset=2"));
  for (const std::string flag : {"--caption ", "--shape-text ", "--set threads.phrases="})
    EXPECT_EQ(still(kSmall + flag + quote(colored)), still(kSmall + flag + "'PASS link'")) << flag;
}

TEST_F(RealText, ABackslashAndAnNBreakACaptionInVersion2) {
  for (const std::string flag : {"--caption ", "--caption A --subtitle "}) {
    const std::string typed = kSmall + flag + "'Out\\nnow'";
    const std::string broken = kSmall + flag + "'Out\nnow'";
    EXPECT_EQ(still(typed), still(broken));
    EXPECT_NE(still(typed), still(kSmall + flag + "'Out now'"));
    EXPECT_NE(still(typed + " --set version=1"), still(broken + " --set version=1"));
  }
}

}  // namespace
}  // namespace letterstrings::test
