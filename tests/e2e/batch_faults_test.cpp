#include "support/workspace.h"

/// Batches that meet awkward tables, names, disks and interruptions.
namespace letterstrings::test {
namespace {

using BatchFaults = Workspace;

const std::string kScaledStills = "batch --still --scale 0.05 ";

TEST_F(BatchFaults, AnErrorIsJsonHoweverTheSwitchIsSpelled) {
  for (const std::string flag :
       {"--json=true", "--json=1", "--no-json --json=yes", "--no-json=false"})
    EXPECT_THAT(shell("letterstrings batch " + flag).out, HasSubstr("{\"error\":")) << flag;
  EXPECT_EQ(shell("letterstrings batch --json --json=false").out, "");
}

TEST_F(BatchFaults, AColumnNamedLikeAFlagIsBlamedAndCanBePlain) {
  write("form.csv", "Name,Size,Audio,Font\nSam,M,yes,Very Big\n");
  std::string batch = kScaledStills + "--table form.csv -o '{name}-{size}.png'";
  for (const std::string column : {"Size", "Font", "Audio"}) {
    EXPECT_THAT(refused(batch), HasSubstr("--plain \"" + column + "\" makes it a label"));
    batch += " --plain " + column;
  }
  EXPECT_THAT(run(batch).err, HasSubstr("\"Size\" is a label"));
  EXPECT_EQ(decode("Sam-M.png").at(0).width, 54);
  EXPECT_THAT(refused(batch + " --plain sise"), HasSubstr("did you mean \"size\""));
  EXPECT_THAT(refused("batch --seeds 1 --plain size"), HasSubstr("give --table"));
}

TEST_F(BatchFaults, NamesThatDoNotTravelGetANotice) {
  const auto said = [&](const std::string& names) {
    write("t.csv", "name\n" + names);
    return run(kScaledStills + "--strict --table t.csv -o 'a:b/{name}.png'").err;
  };
  for (const std::string twins : {"Sam\nsam\n", "\u00c9va\ne\u0301va\n"})
    EXPECT_THAT(said(twins), HasSubstr("on macOS and Windows this would collide")) << twins;
  for (const std::string name : {"Q: who?", "a*b", "Aux", "com1"})
    EXPECT_THAT(said(name), HasSubstr("upload-artifact")) << name;
  EXPECT_THAT(said("Sam\nConnie\nDr. No\n"), Not(HasSubstr("Windows")));
}

TEST_F(BatchFaults, AFullDiskReportsTheClipsAsWellAsTheirReport) {
  for (const std::string report : {"--manifest m.json", "--gallery g.html"}) {
    // The pipe is there since the limit would cut the messages short too. The thread sanitizer
    // writes a temporary file before main, unless it has no folder for one.
    const Outcome outcome = shell("(ulimit -f 0; TMPDIR=missing letterstrings " + kScaledStills +
                                  "--seeds 1-2 --json " + report + ") 2>&1 | cat");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.out, HasSubstr(report.substr(report.find(' ') + 1) + ": cannot write"));
    EXPECT_THAT(outcome.out, HasSubstr("\n  2.png failed (seed 2): out/2.png: cannot write"));
    EXPECT_THAT(outcome.out, HasSubstr("\\n  1.png failed"));
  }
}

TEST_F(BatchFaults, AFileInAMarkdownFenceIsReadOrRefusedAsSuch) {
  const auto fenced = [](const std::string& text) { return "\n```text\n" + text + "```\n\n"; };
  const std::string batch = kScaledStills + "--json --table t.csv -o '{name}.png'";
  for (const std::string& table :
       {fenced("name\nAda\n"), std::string("| name | n |\n|---|:--:|\n| Ada | 1 |\n")}) {
    write("t.csv", table);
    EXPECT_EQ(Json::parse(run(batch).out)["clips"], 1) << table;
  }
  write("t.csv", "Here it is:\n" + fenced("name\nAda\n") + "Enjoy\n");
  EXPECT_THAT(refused(batch), HasSubstr("t.csv:3: this is a Markdown fence"));

  for (const auto& [name, flag, text] : std::vector<std::array<std::string, 3>>{
           {"p.drag", "--drag ", "version 2\ngrab tip\n"},
           {"p.csv", "--drag ", "# version 2\ntime,x,y,down\n0,1,2,0\n1,9,9,0\n"},
           {"s.toml", "", "version = 2\nseed = 4\n"}}) {
    const std::string trace = "trace --shape heart --duration 1 --every 30 " + flag + name;
    write(name, text);
    const std::string plain = run(trace).out;
    write(name, fenced(text));
    EXPECT_TRUE(run(trace).out == plain) << name;
  }
  write("p.drag", "Try this:\n" + fenced("wait 1s\n"));
  EXPECT_THAT(refused("check --drag p.drag"), HasSubstr("p.drag:3: this is a Markdown fence"));
}

}  // namespace
}  // namespace letterstrings::test
