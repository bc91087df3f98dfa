/// Templates, vars, brand files, and fitting a clip to a size.
#include <cmath>
#include <regex>
#include "support/workspace.h"

namespace letterstrings::test {
namespace {

class Templates : public Workspace {
 protected:
  void SetUp() override {
    Workspace::SetUp();
    must(R"(cp "$SOURCE"/examples/{jellyfish.svg,cities.txt} .)");
    write("log.md", "## 1.2.0\n### Added\n- Dark mode\n- Tabs\n## 1.1.0\n- Older news\n");
  }

  Picture small(const std::string& flags) { return still("--size 216x270 " + flags); }
};

TEST_F(Templates, EachIsListedAndPassesStrictInEveryProportion) {
  const std::string logo = " --shape-file jellyfish.svg";
  for (const auto& [name, facts] : std::vector<std::pair<std::string, std::string>>{
           {"release", logo + " --changelog log.md"},
           {"thanks", " --shape heart --words cities.txt --spotlight Kyoto"},
           {"milestone", logo + " --var count=1,000"},
           {"sting", logo},
           {"partners", logo + " --beside shape:star"},
           {"countdown", logo},
           {"quote", " --text 'Well begun is half done.'"}}) {
    EXPECT_THAT(run("templates").out, HasSubstr(name + "  "));
    for (const char* size : {"9:16", "1:1", "16:9"})
      run(fmt::format("check --strict --template {} {} --size {}", name, facts, size));
    const std::string moment = fmt::format("--template {} {} --at 1 --seed ", name, facts);
    EXPECT_NE(small(moment + "1"), small(moment + "2")) << name;
  }
}

TEST_F(Templates, WhatIsMissingIsNamedWithItsFlag) {
  for (const auto& [flags, message] : std::vector<std::pair<std::string, std::string>>{
           {"--template release --shape star", "add --var release=VALUE"},
           {"--template release --shape star --var release=", "{release} has no value"},
           {"--template sting", "add --shape, --shape-file or --shape-text"},
           {"--set look.font=x", "did you mean \"text.fonts\""},
           {"--template thanks --shape star", "add --words"},
           {"--template quote", "--text"},
           {"--template relese", "release"},
           {"--var seed=1", "built in"},
           {"--var a=1 --var a=2 --caption '{a}'", "for each a"},
           {"$(seq -f --var=a=%g 101)", "limit of 100 values"}})
    EXPECT_THAT(refused("check " + flags), HasSubstr(message)) << flags;
  EXPECT_THAT(run("check --template sting --shape star --var nmae=A").err,
              HasSubstr("did you mean \"name\""));
  EXPECT_EQ(small("--caption '{a}'"), small("--caption '{{a}'"));
}

TEST_F(Templates, AValueIsOnlyEverText) {
  write("each.drag", "for each item\ncaption \"{item}\"\nwait 2s\nend\n");
  write("plain.drag", R"(caption "a"
wait 2s
caption "\"\nburst \*b\* {{seed}"
wait 2s
)");
  EXPECT_EQ(small("--shape star --at 3.5 --drag each.drag --var item=a --var item= --var item=" +
                  quote("\"\nburst *b* {seed}")),
            small("--shape star --at 3.5 --drag plain.drag"));
}

TEST_F(Templates, TheLaterSourceWinsAndReplacesAWholeList) {
  write("brand.toml",
        "shape.name = 'star'\nrope.span = 300\n[vars]\nname = 'Acme'\nurl = "
        "'a.example'\nitem = ['x', 'y']\n");
  write("scene.toml",
        "template = 'release'\nlook.brand = 'brand.toml'\n[vars]\nname = 'Own'\nrelease = '9'\n");
  const auto resolved = [&](const std::string& flags) {
    return run("check --strict --resolved scene.toml " + flags).out;
  };
  EXPECT_THAT(resolved(""), testing::AllOf(HasSubstr("name = \"Own\""), HasSubstr("a.example"),
                                           HasSubstr(R"(["x", "y"])")));
  EXPECT_THAT(resolved("--changelog log.md"), HasSubstr(R"(["Dark mode", "Tabs"])"));
  EXPECT_THAT(resolved("--changelog log.md --var release=1.1.0"),
              HasSubstr("item = \"Older news\""));
  EXPECT_THAT(resolved("--changelog log.md --var item=z"), HasSubstr("item = \"z\""));
}

TEST_F(Templates, TheResolvedSceneAndTheWrittenOutOneGiveTheSamePixels) {
  const std::string facts = " --shape-file jellyfish.svg --changelog log.md --size 216x270 ";
  write("kept.toml", run("check --resolved --template release" + facts).out);
  run("init own --template release");
  for (const std::string at : {"--at 4.5", "--at 30 --duration 31"}) {
    const Picture expected = still(fmt::format("--template release {} {}", facts, at));
    EXPECT_EQ(still("kept.toml " + at), expected) << at;
    EXPECT_EQ(still(fmt::format("own/scene.toml {} {}", facts, at)), expected) << at;
  }
}

TEST_F(Templates, InitStartsAnAnnouncementWithAStoryboardAndABrand) {
  run("init mine --template announcement");
  EXPECT_THAT(list("mine"),
              testing::ElementsAre("brand.toml", "launch.md", "path.drag", "scene.toml"));
  must("cp jellyfish.svg mine/logo.svg");
  for (const char* edit : {"", "sed -i -E 's/^# (shape|look)/\\1/' mine/brand.toml"}) {
    must(edit);
    EXPECT_THAT(run("check --strict --cards mine/scene.toml").out, HasSubstr("## Try it"));
    EXPECT_EQ(small("mine/scene.toml --at 7"),
              small("mine/launch.md --brand mine/brand.toml --at 7"));
  }
  EXPECT_EQ(run("check --cues --preset reels mine/scene.toml").out,
            run("check --cues --preset reels --no-loop mine/scene.toml").out);
}

TEST_F(Templates, AColumnFillsAVarAndResumeSeesItChange) {
  const std::string batch =
      "batch --template sting --shape star --size 216x270 --at 4.5 --resume "
      "--table t.csv -o 'out/{row}.png'";
  write("t.csv", "name,template\nAda,old label\n");
  run(batch);
  EXPECT_EQ(decode("out/1.png").at(0),
            small("--template sting --shape star --at 4.5 --var name=Ada"));
  EXPECT_THAT(run(batch).err, HasSubstr("kept 1"));
  EXPECT_THAT(run(batch + " --var name=Bo").err, Not(HasSubstr("kept")));
}

TEST_F(Templates, ALongerTextStaysLonger) {
  const auto seconds = [&](const std::string& item) {
    return Json::parse(
               run("check --json --template release --shape star --var release=1 --var item=" +
                   quote(item))
                   .out)
        .at("duration")
        .get<double>();
  };
  const std::string words = "Thirty-four letters in this item. ";
  EXPECT_NEAR(seconds(words + words) - seconds(words), 2, 0.05);
}

TEST_F(Templates, TheActionPassesVarsOnlyAsVars) {
  const std::string action =
      "INPUT_COMMAND=still INPUT_OUTPUT=a.png INPUT_TEMPLATE=release INPUT_CHANGELOG=log.md "
      "INPUT_FLAGS=$'--shape star\\n--size 216x270' GITHUB_OUTPUT=outputs INPUT_VARS=";
  const std::string script = R"( "$SOURCE"/scripts/action render)";
  must(action + quote("name=$(touch ran)\r\n\n--theme=paper") + script);
  EXPECT_EQ(decode("a.png").at(0),
            small("--template release --shape star --changelog log.md --var 'name=$(touch ran)'"));
  EXPECT_FALSE(exists("ran"));
}

TEST_F(Templates, TheNoticeOfAChangelogNamesOnlyWhatIsShown) {
  const std::string check = "check --template release --shape star --changelog log.md";
  EXPECT_THAT(run(check).err,
              HasSubstr(R"("Dark mode", "Tabs"; for your own words, give --var item)"));
  EXPECT_THAT(run(check + " --var item=Mine").err, Not(HasSubstr("Dark mode")));
}

TEST_F(Templates, ARepositoryWithNoChangelogIsServedByItsLog) {
  must("git init -q repo");
  for (const auto& [name, subject] :
       std::vector<std::pair<std::string, std::string>>{{"Ann Lee", "fix: crash on start"},
                                                        {"김민준", "feat: add tabs"},
                                                        {"Ann Lee", "chore: tidy"}}) {
    must(fmt::format(
        "git -C repo -c user.name='{}' -c user.email=someone@example.org -c commit.gpgsign=false "
        "commit -q --allow-empty -m '{}'",
        name, subject));
  }
  const std::string log = "git -C repo log | letterstrings ";
  const std::string release =
      "check --strict --json --template release --shape star --changelog - --var "
      "release=jelly-v2.0";
  const Json vars = Json::parse(must(log + release))["vars"];
  EXPECT_EQ(vars["release"], "2.0");
  EXPECT_EQ(vars["item"], (Json{"Add tabs", "Fixed: crash on start"}));
  EXPECT_EQ(Json::parse(must(log + release + " --set story.items=1"))["vars"]["item"],
            Json::array({"Add tabs"}));

  write("names.txt", "Ann Lee\n김민준\n");
  const std::string thanks = "trace --shape heart --duration 0.1 --words ";
  EXPECT_EQ(must(log + thanks + "-"), run(thanks + "names.txt").out);
}

TEST_F(Templates, AReleaseOfOnlyUpkeepIsShownByItsVersionAlone) {
  write("log.md", "## 1.2.0\n- Bump serde from 1.0 to 1.1\n## 1.1.0\n- Older news\n");
  const std::string release = "--strict --template release --shape star --size 324x405 --at 3 ";
  EXPECT_EQ(still(release + "--changelog log.md --var release=v1.2.0"),
            still(release + "--var release=1.2.0"));
}

TEST_F(Templates, ChangesLandOnTheBeatsOfTheMusic) {
  constexpr double kPeriod = 0.56;
  constexpr double kFirst = 0.25;
  must(
      "ffmpeg -v error -f lavfi -i \"aevalsrc='sin(600*t)*exp(-40*mod(t+0.31,0.56))':d=20\" "
      "song.wav");
  const auto cues = [&](const std::string& flags) {
    return run("check --cues --template countdown --shape star " + flags).out;
  };
  // Each of these lines starts as a digit, the logo or its artwork lands, or is itself the event.
  const std::regex event(R"(([\d.]+) +\d+  (hold 0.7s|burst|caption .\{c|wait to read))");
  const std::string sheet = cues("--audio song.wav");
  int events = 0;
  for (std::sregex_iterator at(sheet.begin(), sheet.end(), event); at != std::sregex_iterator();
       ++at, ++events)
    EXPECT_NEAR(std::remainder(std::stod(at->str(1)) - kFirst, kPeriod), 0, 0.03) << at->str();
  EXPECT_EQ(events, 4);
  EXPECT_EQ(cues("--audio song.wav --set story.on_beat=false --strict"), cues(""));
}

TEST_F(Templates, APersonalCaptionOpensAndEndsAThankYou) {
  write("t.csv", "name\nKyoto\n");
  const std::string flags =
      " --template thanks --shape heart --words cities.txt --duration 14 --at 13 ";
  const std::string batch = "batch --table t.csv --size 216x270 -o 'out/{row}.png'" + flags;
  run(batch + "--caption 'Yours, {name}'");
  EXPECT_EQ(decode("out/1.png").at(0), small(flags + "--var title='Yours, Kyoto'"));
  EXPECT_THAT(run(batch + "--var title='Yours, {Name}'").err, HasSubstr("{name} is not filled in"));
}

class Delivery : public Workspace {};

TEST_F(Delivery, AClipFillsItsLimitAndIsTheSameEachTime) {
  const std::string clip = "render --shape heart --then Hi --duration 4 --size 160x200 --fps 20 ";
  for (const std::string file : {"a.mp4", "a.webm", "a.gif"}) {
    const auto rendered = [&](const std::string& flags) {
      run(fmt::format("{} {} -o {}", clip, flags, file));
      return read(file);
    };
    const std::string usual = rendered("");
    EXPECT_EQ(rendered("--max-size 1GB"), usual) << file;
    const std::size_t limit = usual.size() / 3;
    const std::string fitted = rendered(fmt::format("--max-size {}B", limit));
    EXPECT_LE(fitted.size(), limit) << file;
    EXPECT_GE(fitted.size(), limit / 2) << file;
    EXPECT_EQ(decode(file).size(), 80) << file;
    EXPECT_THAT(refused(fmt::format("{} --max-size 1kB -o {}", clip, file)), HasSubstr("shorten"));
    EXPECT_EQ(read(file), fitted) << file;
  }
  EXPECT_LE(run(clip + "--max-size 40kB -o -").out.size(), 40'000);
  EXPECT_THAT(refused(clip + "--max-size 1MB -o a.mov"), HasSubstr("mp4, webm and gif can"));
}

TEST_F(Delivery, AGifCanPlayOnce) {
  const std::string gif = "render --duration 0.2 --size 160x200 -o - --format gif";
  EXPECT_THAT(run(gif).out, HasSubstr("NETSCAPE"));
  EXPECT_THAT(run(gif + " --set output.repeat=false").out, Not(HasSubstr("NETSCAPE")));
}

}  // namespace
}  // namespace letterstrings::test
