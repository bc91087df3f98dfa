#include "support/traces.h"

namespace letterstrings::test {
namespace {

class Scene : public Workspace {
 protected:
  std::string resolved(const std::string& arguments) {
    return run("check --resolved " + arguments).out;
  }
  std::string refusal(const std::string& toml) {
    write("s.toml", toml);
    return refused("check s.toml");
  }
};

TEST_F(Scene, LaterLayersWinAndABundleLiesBeneathItsOwnLayer) {
  write("s.toml",
        "seed = 5\nloop = true\n[look]\nink = '#123456'\ntheme = 'poster'\n[output]\nfps = "
        "24\npreset = 'x'\n[shape]\ntext = 'A'\n");
  EXPECT_THAT(resolved("s.toml"),
              testing::AllOf(HasSubstr("ink = \"#123456\""), HasSubstr("background = \"#ffd23f\""),
                             HasSubstr("fps = 24"), HasSubstr("size = \"720x720\"")));
  EXPECT_THAT(
      resolved("s.toml --theme paper --seed 6 --no-loop --shape star --set output.fps=29.97"),
      testing::AllOf(HasSubstr("ink = \"#141310\""), HasSubstr("seed = 6"),
                     HasSubstr("loop = false"), HasSubstr("name = \"star\""),
                     Not(HasSubstr("text = \"A\"")), HasSubstr("30000/1001")));
  EXPECT_THAT(refused("check --shape star --shape-text A"), HasSubstr("both give the shape"));
  EXPECT_THAT(refusal("text.content = 'a'\ntext.files = ['b']"), HasSubstr("both give the text"));
}

TEST_F(Scene, PathsAreRelativeToTheSceneAndAListIsReplaced) {
  write("in/a.txt", "a");
  write("b.txt", "b");
  write("in/s.toml", "text.files = ['a.txt']\n");
  EXPECT_EQ(spelled(trace("in/s.toml --every 999")[0]["letters"]["cells"]), std::string(409, 'a'));
  EXPECT_EQ(spelled(trace("in/s.toml --every 999 --text-file b.txt")[0]["letters"]["cells"]),
            std::string(409, 'b'));
}

TEST_F(Scene, ErrorsNamePlaceCauseAndRemedy) {
  EXPECT_THAT(refusal("look.ink = #ff0000"), HasSubstr("s.toml:1:12: not valid TOML"));
  EXPECT_THAT(refused("check missing.toml"), HasSubstr("missing.toml: cannot read the scene"));
  EXPECT_THAT(refused("rendr"), HasSubstr("did you mean \"render\""));
  EXPECT_THAT(refused("render --sede 1"), HasSubstr("did you mean \"--seed\""));
  EXPECT_THAT(refused("render --gravity 1"), HasSubstr("--set physics.gravity="));
  EXPECT_THAT(refused("render --caption --loop"),
              HasSubstr("--caption: its value (TEXT) is missing"));
  EXPECT_THAT(refused("render -o x.png"), testing::AllOf(HasSubstr("still"), HasSubstr("%05d")));
  EXPECT_THAT(refused("still --at 9"), HasSubstr("past the end"));
  EXPECT_THAT(refused("render --frames 0-480"), HasSubstr("frames 0 to 479"));
  EXPECT_THAT(list(), testing::ElementsAre("s.toml"));
}

TEST_F(Scene, FlagsTakeTheirValuesAsTyped) {
  EXPECT_THAT(resolved("--seed 010 --view -100,-.5,800,900 --duration 600ms --caption '[a,b] {x} "
                       "\"q\"' --text=-x"),
              testing::AllOf(HasSubstr("seed = 10\n"), HasSubstr("[-100, -0.5, 800, 900]"),
                             HasSubstr("duration = 0.6\n"), HasSubstr(R"("[a,b] {{x}} \"q\"")"),
                             HasSubstr("content = \"-x\"")));
}

TEST_F(Scene, TheResolvedSceneGivesTheSamePixelsFromAnotherFolder) {
  write("p.drag", "grab thread 1 middle\nrelease\n");
  write("s.toml",
        "[vary]\nphysics.gravity = { min = 0.3, max = 0.8 }\nlook.theme = ['night', 'syntax']\n");
  for (const std::string scene :
       {"s.toml --seed 17 --caption '{seed} {{x}} }'", "--shape-text Hi --preset x --drag p.drag",
        "--kind cloth --set cloth.pins=3",
        "--kind cloth --set threads.style=cord --set text.size=40",
        "--set threads.style=cord --set threads.phrases=a --set threads.max_length=9",
        "--shape circle --threads 2 --set shape.density=0.05",
        "--kind rope --set threads.style=letters --text-file - <<<'a b c'"}) {
    write("other/keep.toml", resolved(scene));
    EXPECT_EQ(still("other/keep.toml --scale 0.5 --at 2 --strict"),
              still("--scale 0.5 --at 2 " + scene))
        << scene;
  }
}

TEST_F(Scene, AKeyThatIsSaidToHaveNoEffectHasNone) {
  const std::string cords = "--size 200x250 --set threads.style=cord";
  EXPECT_THAT(run("check --set threads.phrases=a " + cords).err, HasSubstr("has no effect"));
  EXPECT_EQ(still(cords + " --set threads.phrases=a"), still(cords));
  run("check --strict --kind cloth --set text.size=40 " + cords);
}

TEST_F(Scene, InitWritesASceneThatRunsCleanlyAndNeverOverwrites) {
  run("init my-clip");
  for (const char* flags : {"", "--shape heart --seed 3", "--loop"})
    run(std::string("check --strict my-clip/scene.toml ") + flags);
  write("my-clip/scene.toml", "mine");
  EXPECT_THAT(refused("init my-clip"), HasSubstr("exists already"));
  EXPECT_EQ(read("my-clip/scene.toml"), "mine");
}

TEST_F(Scene, HelpHasExamplesAndTheManualHasEveryKeyAndFlag) {
  EXPECT_THAT(run("--version").out, testing::MatchesRegex("letterstrings [0-9.]+\n"));
  EXPECT_THAT(run("--help").out, HasSubstr("letterstrings render --drag swing.drag"));
  EXPECT_THAT(read(source("docs/scene-keys.md")), HasSubstr(run("keys").out));
  EXPECT_EQ(must("for c in render still batch gather trace check init; do letterstrings $c --help; "
                 "done | grep -oE '^  (-., )?--[a-z-]+' | "
                 "grep -oE -- '--[a-z-]+' | sort -u | while read -r f; do grep -qE -- \"$f\\b\" "
                 "\"$SOURCE\"/docs/*.md || echo \"$f\"; done"),
            "");
}

TEST_F(Scene, EveryExampleRendersWithoutAWarning) {
  int examples = 0;
  for (const auto& entry : std::filesystem::directory_iterator(source("examples"))) {
    if (entry.path().extension() != ".toml" || entry.path().stem() == "greetings") continue;
    run("check --strict " + quote(entry.path()));
    run("render --scale 0.25 --fps 2 -o a.webm " + quote(entry.path()));
    EXPECT_FALSE(ink_box(decode("a.webm").at(4)).empty()) << entry.path();
    ++examples;
  }
  EXPECT_GE(examples, 7);
  run(R"(batch --strict "$SOURCE"/examples/greetings.toml --table "$SOURCE"/examples/greetings.csv --at 1 -o '{name}.png')");
  EXPECT_TRUE(exists("Ada.png"));
}

class Determinism : public Workspace {};

TEST_F(Determinism, TracesAndPixelsOfEveryKindMatchTheirPinnedHashes) {
  EXPECT_EQ(must(R"("$SOURCE"/tests/data/hashes.sh)"), read(source("tests/data/hashes.txt")));
}

TEST_F(Determinism, ScenesFromPicturesMatchTheirPinnedHashesOnDebian12) {
  if (shell(R"(. /etc/os-release; test "$ID $VERSION_ID" = "debian 12")").status != 0)
    GTEST_SKIP() << "other releases of the decoders may round differently";
  EXPECT_EQ(must(R"("$SOURCE"/tests/data/hashes.sh --pictures)"),
            read(source("tests/data/picture-hashes.txt")));
}

TEST_F(Determinism, ScenesFromPicturesAreAlikeOnEverySystem) {
  for (const std::string name : {"jellyfish.svg", "badge.svg", "badge.png"}) {
    const std::string file = source("tests/data/pinned/" + name);
    run("still --at 1 --size 240x300 --ink image --theme blueprint -o actual.png "
        "--shape-file " +
        quote(file));
    must("cp " + quote(file + "-still.png") + " expected.png");
    // One cell more or less moves every later letter along, so the letters are averaged away.
    must(
        "for f in actual expected; do ffmpeg -v error -y -i $f.png -vf scale=24:30:flags=area "
        "$f-small.png; done");
    EXPECT_GT(psnr(decode("actual-small.png").at(0), decode("expected-small.png").at(0)), 38)
        << name;
  }
}

TEST_F(Determinism, LocaleTimeZoneAndJobsChangeNothing) {
  const std::string render =
      " letterstrings render --caption 'İ 1,5' --theme sunset --size 160x200 --duration 1.5 "
      "--format y4m -o - ";
  EXPECT_EQ(must("LC_ALL=tr_TR.UTF-8 LANGUAGE=tr TZ=Asia/Kathmandu" + render + "-j 5 | sha256sum"),
            must("LC_ALL=C TZ=UTC" + render + "-j 1 | sha256sum"));
}

TEST_F(Determinism, WorkersFrameRangesAndStillsGiveTheSamePixels) {
  for (const std::string kind : {"--kind strings", "--kind rope", "--kind cloth --loop"}) {
    const std::string scene = kind + " --size 171x213 --duration 3 --fps 25 ";
    must("rm -rf a b c");
    run("render -j 1 -o a/ " + scene);
    run("render -j 4 -o b/ " + scene);
    run("render -j 3 --frames 36-71 -o c/ " + scene);
    must("diff -r a b && for f in c/*; do cmp $f a/${f#c/} || exit 1; done");
    EXPECT_EQ(list("c").size(), 36);
    EXPECT_EQ(still(scene + "--at 2.04"), decode("a/00051.png").at(0)) << kind;
  }
}

TEST_F(Determinism, FrameRateAndSizeDoNotChangeTheMotion) {
  const std::string scene =
      R"(--size 320x400 --drag "$SOURCE"/tests/data/reference/strings-hover.csv )";
  const Picture expected = still(scene + "--at 2");
  for (const int fps : {24, 30, 60}) {
    run(fmt::format("render {} --fps {} --frames {} -o f/", scene, fps, 2 * fps));
    EXPECT_EQ(decode(fmt::format("f/{:05}.png", 2 * fps)).at(0), expected) << fps;
  }
  EXPECT_EQ(run("trace --every 40 --size 540x960").out,
            run("trace --every 40 --size 1920x1080 --fps 24").out);
}

TEST_F(Determinism, RoundStaysRoundAndHangingThreadsAreInsideAnyPicture) {
  for (const std::string size : {"640x360", "400x400", "400x500", "360x640"}) {
    const Rect disc = ink_box(still("--shape circle --threads 0 --text M --size " + size));
    EXPECT_NEAR(disc.width() / disc.height(), 1, 0.035) << size;
    for (const std::string scene : {"--kind strings", "--shape-text wide", "--kind cloth"}) {
      const Picture picture = still(scene + " --drag none --at 6 --size " + size);
      const Rect inside = Rect{0, 0, double(picture.width), double(picture.height)}.grown(-8, -8);
      const Rect ink = ink_box(picture);
      EXPECT_TRUE(inside.contains({ink.left, ink.top}) && inside.contains({ink.right, ink.bottom}))
          << scene << size;
      EXPECT_GT(std::max(ink.width() / picture.width, ink.height() / picture.height), 0.58)
          << scene << size;
    }
  }
}

class Limits : public Workspace {
 protected:
  /// The refusal names the limit, and comes before anything large is made.
  void expect_refusal(const std::string& arguments, const std::string& words) {
    const Outcome outcome = shell("/usr/bin/time -qf %M -o kilobytes letterstrings " + arguments);
    EXPECT_EQ(outcome.status, 2) << arguments << '\n' << outcome.err;
    EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr("limit"), HasSubstr(words))) << arguments;
    EXPECT_LT(std::stol(read("kilobytes")), 1'000'000) << arguments;
  }

  /// The most memory that a run holds. The address sanitizer would count what has been freed.
  std::int64_t megabytes_for(const std::string& arguments) {
    must("ASAN_OPTIONS=quarantine_size_mb=1 /usr/bin/time -qf %M -o kilobytes letterstrings " +
         arguments);
    return std::stol(read("kilobytes")) / 1000;
  }
};

TEST_F(Limits, NumbersOutOfRangeAreRefused) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"--size 8193x10", "8192"},
      {"--scale 7", "8192"},
      {"--fps 241", "240"},
      {"--fps 1/2", "240"},
      {"--duration 3601", "one hour"},
      {"--seed 4294967296", "4294967295"},
      {"--seed -1", "4294967295"},
      {"--set physics.stiffness=65", "64"},
      {"--set physics.substeps=0", "64"},
      {"--set physics.damping=1.01", "0 to 1"},
      {"--set physics.gravity=-5.1", "-5 to 5"},
      {"--view 1e7,0,1,1", "1000000"}};
  for (const auto& [flags, words] : cases) expect_refusal("render " + flags, words);
  for (const std::string value : {"nan", "inf", "-inf", "1e999"}) {
    EXPECT_THAT(refused("check --set physics.gravity=" + value), HasSubstr("finite"));
  }
}

TEST_F(Limits, ProductsTooLargeToBeMeantAreRefused) {
  expect_refusal("render --shape circle --set shape.density=30", "200000");
  expect_refusal("render --threads 50000 --set threads.min_length=100000", "100000");
  expect_refusal("render --kind cloth --set cloth.rows=50000 --set cloth.columns=50000", "100000");
  expect_refusal(
      "render --kind rope --set rope.segments=99999 --set physics.stiffness=64 --set "
      "physics.substeps=64",
      "a tick");
  expect_refusal(
      "render --kind rope --set rope.segments=2000 --set physics.stiffness=64 --set "
      "physics.substeps=64 --duration 3600",
      "a clip");
  expect_refusal(
      "render --kind cloth --set cloth.rows=300 --set cloth.columns=300 --view 0,0,0.01,0.01",
      "pixels to a stage unit");
  write("p.drag", "move to 0 0\nrepeat 20000\npress\nrelease\nend\n");
  expect_refusal("render --threads 2000 --set threads.max_length=2 --drag p.drag", "p.drag:3");
  expect_refusal("render --set threads.anchors=[[240,999900]]", "--set: a thread hangs to");
  expect_refusal("render --view 240,160,4,4", "pixels tall");
  expect_refusal("render --shape circle --set shape.density=10 --set text.size=200",
                 "megapixels a frame");
  expect_refusal("render --caption $(printf %03000d 0)", "2000 bytes");
  expect_refusal("batch --seeds 0-4294967295", "1000000 clips");
}

TEST_F(Limits, FilesTooLargeAreRefused) {
  write("nested.drag", "repeat 1000\nrepeat 1000\nrepeat 1000\nwait 0\nend\nend\nend\n");
  write("long.drag", "repeat 2\nwait 2000s\nend\n");
  must(
      "truncate -s 65M big.txt; truncate -s 101M big.ttf; { echo time,x,y,down; head -n 1000001 < "
      "<(yes 0,0,0,0); } >rows.csv;"
      "head -n 101 < <(yes repeat 1) >deep.drag; ffmpeg -v error -f lavfi -i "
      "color=s=8000x8000,format=monob -frames:v 1 big.png");
  expect_refusal("check --drag nested.drag", "1000000 commands");
  expect_refusal("check --drag deep.drag", "100 deep");
  expect_refusal("check --drag long.drag", "one hour");
  expect_refusal("check --drag rows.csv", "1000000 rows");
  expect_refusal("check --text-file big.txt", "64 MB");
  expect_refusal("check --text-file /dev/zero", "64 MB");
  must(
      "truncate -s 9M big.toml; { head -c 900000 < <(yes a. | tr -d '\\n'); echo a=1; } "
      ">dots.toml");
  expect_refusal("check big.toml", "8 MB");
  expect_refusal("check dots.toml", "dots.toml:1: a key");
  expect_refusal("check --font big.ttf", "100 MB");
  expect_refusal("check --shape-file big.png", "50 megapixels");
}

TEST_F(Limits, TheMostColoursAndShapesNeedLittleMemory) {
  std::string script;
  for (int shape = 1; shape < 8; ++shape) script += "morph shape circle in 0.2s\n";
  for (int look = 1; look < 16; ++look) script += fmt::format("set ink #00{:02}00 in 0.1s\n", look);
  write("p.drag", script);
  EXPECT_LT(megabytes_for("render --shape circle --drag p.drag --size 160x200 --fps 10 -o a.gif"),
            500);
}

TEST_F(Limits, TheMostAndLongestCaptionsNeedLittleMemory) {
  std::string words;
  while (words.size() < 1980) words += "good dogs ";
  std::string script;
  for (int i = 0; i < 200; ++i) script += fmt::format("caption \"{} {}\"\nwait 0.1s\n", i, words);
  write("p.drag", script);
  EXPECT_LT(megabytes_for("check --drag p.drag"), 500);
}

TEST_F(Limits, GeometryFarOutsideThePictureIsClipped) {
  write("p.drag", "grab middle\nmove to 1000000 -1000000 in 0.1s\nwait 1s\n");
  const Picture picture = still(
      "--kind rope --theme paper --drag p.drag --view 130,110,12,12 --size 600x600 --at 1 "
      "--guides");
  EXPECT_GT(count_near(picture, {0xc8, 0x40, 0x2a}), 1000);
}

}  // namespace
}  // namespace letterstrings::test
