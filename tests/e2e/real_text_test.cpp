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

TEST_F(RealText, ABackslashAndAnNBreakACaption) {
  for (const std::string flag : {"--caption ", "--caption A --subtitle "}) {
    const std::string typed = kSmall + flag + "'Out\\nnow'";
    const std::string broken = kSmall + flag + "'Out\nnow'";
    EXPECT_EQ(still(typed), still(broken));
    EXPECT_NE(still(typed), still(kSmall + flag + "'Out now'"));
  }
}

TEST_F(RealText, AnEncodingIsNamedAndNeverGuessed) {
  const std::string flag = " --encoding windows-1252";
  const auto in_both = [&](const std::string& name, const std::string& text) {
    write("utf8-" + name, text);
    must(fmt::format("iconv -f UTF-8 -t WINDOWS-1252 utf8-{0} >{0}", name));
  };
  in_both("t.csv", "name;caption\r\na;Café “5 €”\r\n");
  in_both("t.txt", "Café “5 €”");
  in_both("r.csv", "Aufzeichnung für Jörg\ntime,x,y,down\n0,300,500,0\n1,293,596,1\n");
  const std::string batch = "batch --still " + kSmall + "--table ";
  for (const std::string& command :
       {batch + "t.csv", std::string("check --text-file t.txt"), std::string("check --drag r.csv")})
    EXPECT_THAT(refused(command), HasSubstr("--encoding windows-1252")) << command;
  run(batch + "t.csv -o got.png" + flag);
  run(batch + "utf8-t.csv -o wanted.png");
  EXPECT_EQ(decode("got.png"), decode("wanted.png"));
  EXPECT_EQ(still(kSmall + "--text-file t.txt" + flag), still(kSmall + "--text-file utf8-t.txt"));
  EXPECT_EQ(trace("--drag r.csv --every 30" + flag), trace("--drag utf8-r.csv --every 30"));
  // A mark says more than the flag.
  write("marked.txt", "\ufeffCafé “5 €”");
  EXPECT_EQ(still(kSmall + "--text-file marked.txt" + flag),
            still(kSmall + "--text-file utf8-t.txt"));
  EXPECT_THAT(refused("check --encoding ansi-ish"), HasSubstr("--encoding: unknown encoding"));
}

TEST_F(RealText, AWorkbookIsToldToBecomeATable) {
  write("t.xlsx", std::string("PK\3\4\x14\0\6\0[Content_Types].xml", 27));
  for (const std::string command :
       {"batch --table t.xlsx", "batch --table t.xlsx --encoding latin1", "check --drag t.xlsx"})
    EXPECT_THAT(refused(command),
                HasSubstr("t.xlsx: this is a workbook; save its sheet as \"CSV UTF-8\""));
}

TEST_F(RealText, OtherRecordersHeadingsAndClocksGiveTheSameDrag) {
  const auto played = [&](const std::string& header, const std::array<std::string, 3>& times) {
    write("r.csv", fmt::format("{}\n{},300,500,False\n{},293,596,True\n{},440,430,True\n", header,
                               times[0], times[1], times[2]));
    return trace("--drag r.csv --every 20");
  };
  const std::vector<Json> clean = played("time,x,y,down", {"0", "0.8", "1.4"});
  EXPECT_TRUE(played("t,Mouse X,Mouse Y,pressed", {"0", "0.8", "1.4"}) == clean);
  EXPECT_TRUE(played("time_ms,x,y,down", {"1700000000000", "1700000000800", "1700000001400"}) ==
              clean);
  EXPECT_TRUE(played("timeStamp,clientX,clientY,buttons",
                     {"1700000000000", "1700000000800", "1700000001400"}) == clean);
  EXPECT_TRUE(played("timestamp,x,y,down", {"1700000000.1", "1700000000.9", "1700000001.5"}) ==
              clean);
  EXPECT_TRUE(played("ms,x,y,down", {"86400000", "86400800", "86401400"}) == clean);
  EXPECT_TRUE(played("time,x,y,down", {"14:03:59.5", "14:04:00.3", "14:04:00.9"}) == clean);
  EXPECT_TRUE(played("timestamp,x,y,down", {"2024-12-31T23:59:59.5Z", "2025-01-01T00:00:00.3Z",
                                            "2025-01-01T00:00:00.9Z"}) == clean);
  // Beside the true heading, a synonym is just another column.
  write("r.csv",
        "t,time,x,y,pressed,down\na,0,300,500,b,0\nc,0.8,293,596,d,1\ne,1.4,440,430,f,1\n");
  EXPECT_TRUE(trace("--drag r.csv --every 20") == clean);
}

}  // namespace
}  // namespace letterstrings::test
