#include <set>

#include "support/workspace.h"

namespace letterstrings::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

const std::string kTinyScene = " --size 64x80 --fps 10 --duration 0.3 ";
const std::string kClips = "batch" + kTinyScene;
const std::string kStills = "batch --still" + kTinyScene;

class Batch : public Workspace {
 protected:
  [[nodiscard]] Json json(const std::string& name) const { return Json::parse(read(name)); }

  [[nodiscard]] std::string sha256(const std::string& files) const {
    return must("cat " + files + " | sha256sum").substr(0, 64);
  }

  /// The names and hashes of the files in a folder, but for the hidden ones.
  [[nodiscard]] std::string contents(const std::string& name) const {
    return must("cd " + name + " && find . -type f ! -name '.*' | sort | xargs -d '\\n' sha256sum");
  }

  [[nodiscard]] std::vector<std::string> outputs(const std::string& name = "out") const {
    std::vector<std::string> names = list(name);
    std::erase_if(names, [](const std::string& n) { return n.starts_with(".letterstrings"); });
    return names;
  }

  void expect_alone(const std::string& file, const std::string& arguments) const {
    const std::string alone = "alone" + std::filesystem::path(file).extension().string();
    run(arguments + kTinyScene + "-o " + alone);
    EXPECT_TRUE(read(file) == read(alone)) << file << " differs from: " << arguments;
  }

  [[nodiscard]] int kept(const std::string& arguments) const {
    return Json::parse(run(arguments + " --resume --json").out).at("kept");
  }
};

TEST_F(Batch, EveryFormatIsWhatRenderGives) {
  for (const std::string format : {"mp4", "gif", "webm", "mov", "y4m"}) {
    run(kClips + "--seeds 1-2,250 --jobs 3 --format " + format);
    expect_alone("out/250." + format, "render --seed 250");
  }
  EXPECT_EQ(outputs().size(), 15U);
  run(kClips + "--seeds 1,2 -o 'frames/{seed}/'");
  run("render --seed 2 -o alone/" + kTinyScene);
  EXPECT_EQ(contents("frames/2"), contents("alone"));
  EXPECT_NE(contents("frames/1"), contents("alone"));
}

TEST_F(Batch, StillsAreWhatStillGives) {
  run(kStills + "--seeds 7,8 -o 'out/{seed:04}.png'");
  expect_alone("out/0008.png", "still --seed 8");
  run(kClips + "--seeds 7,8 --at 0.2");
  expect_alone("out/8.png", "still --seed 8 --at 0.2");
}

TEST_F(Batch, ColumnsSetKeysOrAreLabels) {
  write("t.csv", "name,shape-text,look.theme,note\nAda,A,night,x\nBo,B,,y\n");
  const Outcome outcome = run(kClips + "--table t.csv --caption 'Hi {name}' -o 'out/{name}.mp4'");
  EXPECT_THAT(outcome.err,
              AllOf(HasSubstr("\"shape-text\" sets shape.text"), HasSubstr("\"name\" is a label"),
                    HasSubstr("the label \"note\" is not used")));
  expect_alone("out/Ada.mp4", "render --shape-text A --theme night --caption 'Hi Ada'");
  expect_alone("out/Bo.mp4", "render --shape-text B --caption 'Hi Bo'");
}

TEST_F(Batch, RowsLieBetweenTheSceneAndTheFlags) {
  write("scene.toml", "seed = 3\n[look]\nink = 'red'\nbackground = 'white'\n");
  write("data/words.txt", "beside the table");
  write("data/t.csv", "ink,background,text-file\nblue,yellow,words.txt\n");
  run(kStills + "scene.toml --table data/t.csv --background pink");
  expect_alone("out/1.png",
               "still --seed 3 --ink blue --background pink --text 'beside the table'");
}

TEST_F(Batch, SeedsAndATableGiveEveryPair) {
  write("t.csv", "theme\npaper\nnight\n");
  run(kStills + "--table t.csv --seeds 4,9");
  EXPECT_THAT(outputs(), ElementsAre("1-4.png", "1-9.png", "2-4.png", "2-9.png"));
  expect_alone("out/2-4.png", "still --theme night --seed 4");
}

TEST_F(Batch, EachVariedKeyHasItsOwnStream) {
  const std::string vary = "physics.gravity = { min = 0.3, max = 0.8 }\n";
  write("one.toml", "[vary]\n" + vary);
  write("two.toml", "[vary]\nlook.theme = ['paper', 'night']\n" + vary);
  run(kStills + "one.toml --seeds 1-12 --manifest one.json");
  run(kClips + "two.toml --seeds 1-12 --at 0.2 --manifest two.json");
  std::set<std::string> gravities;
  std::set<std::string> themes;
  for (int i = 0; i < 12; ++i) {
    const Json values = json("two.json")["clips"].at(i)["values"];
    const std::string gravity = values.at("physics.gravity");
    EXPECT_EQ(json("one.json")["clips"].at(i)["values"], (Json{{"physics.gravity", gravity}}));
    EXPECT_NEAR(std::stod(gravity), 0.55, 0.25);
    gravities.insert(gravity);
    themes.insert(values.at("look.theme").get<std::string>());
  }
  EXPECT_GT(gravities.size(), 8U);
  EXPECT_THAT(themes, ElementsAre("night", "paper"));
  expect_alone("out/5.png", "still two.toml --seed 5 --at 0.2");
  run(kClips + "two.toml --seeds 5,6");
  expect_alone("out/6.mp4", "render two.toml --seed 6");
}

TEST_F(Batch, PlaceholdersExpand) {
  write("t.csv", "First Name\nA\n");
  run(kStills + "--table t.csv --seeds 5 --shape-text '{First Name}{seed}' " +
      "-o 'out/{row:03}-{seed}-{shard}-{first name}-{{x}}.png'");
  expect_alone("out/001-5-1-A-{x}.png", "still --seed 5 --shape-text A5");
  EXPECT_THAT(refused(kStills + "--seeds 1 -o '{sede}.png'"), HasSubstr("\"seed\""));
}

TEST_F(Batch, AllBadRowsAreReportedBeforeAnyWork) {
  write("t.csv",
        "theme,threads,text-file\npaper,3,\nnihgt,3,\npaper,many,\npaper,3,absent.txt\n"
        "paper,3,,extra\nnight,2,\n");
  EXPECT_THAT(refused(kClips + "--table t.csv --manifest m.json"),
              AllOf(HasSubstr("4 bad rows"), HasSubstr("t.csv:3:"), HasSubstr("t.csv:4:"),
                    HasSubstr("t.csv:5:"), HasSubstr("t.csv:6:"), HasSubstr("\"night\"")));
  EXPECT_THAT(list(), ElementsAre("t.csv"));
}

TEST_F(Batch, NamesCannotCollide) {
  EXPECT_THAT(refused(kClips + "--seeds 1-50 -o out/a.mp4"), HasSubstr("{seed}"));
  EXPECT_THAT(refused(kClips + "--seeds 1-50 -o out/a.mp4 --shard 1/50"), HasSubstr("{seed}"));
  EXPECT_THAT(refused(kClips + "--seeds 1-2 -o out/"), HasSubstr("{seed}"));
  EXPECT_THAT(refused(kClips + "--seeds 1-3,2"), HasSubstr("twice"));
  EXPECT_THAT(refused(kStills + "--seeds 1-2 --sheet out/2.png"), HasSubstr("both write"));
  EXPECT_THAT(refused(kClips + "--seeds 1 -o f/%d.png --sheet f/1.png"), HasSubstr("both write"));
  write("t.csv", "name\na/b\na_b\n");
  EXPECT_THAT(refused(kStills + "--table t.csv -o '{name}.png'"), HasSubstr("both write"));
  EXPECT_THAT(refused(kStills + "--table t.csv --manifest t.csv"), HasSubstr("overwrite"));
  EXPECT_THAT(list(), ElementsAre("t.csv"));
}

TEST_F(Batch, AClipCannotGoToAPipe) {
  must("mkdir out; mkfifo out/2.png");
  const Outcome outcome = shell("timeout 60 letterstrings " + kStills + "--seeds 1-2");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("out/2.png"));
  EXPECT_THAT(list("out"), ElementsAre("2.png"));
}

TEST_F(Batch, CellsCannotLeadOutOfTheFolder) {
  write("t.csv", "name\n..\n../up\n" + (folder() / "absolute").string() + "\n.\na\\b\n");
  for (const char* pattern : {"'deep/out/{name}/a.png'", "'deep/out/{name}.png'"}) {
    run(kStills + "--table t.csv -o " + pattern);
  }
  EXPECT_THAT(list(), ElementsAre("deep", "t.csv"));
  EXPECT_THAT(list("deep"), ElementsAre("out"));
  EXPECT_EQ(outputs("deep/out").size(), 10U);
}

TEST_F(Batch, ASpreadsheetsSaveGivesTheSameClips) {
  const std::string batch =
      kClips + "--at 0.2 --table t.csv --caption '{name}' -o 'out/{row}-{name}.png'";
  write("t.csv", "name,physics.gravity,theme\n\"Zoë, B\",0.25,night\nBo,1.5,paper\n");
  run(batch);
  const std::string clean = contents("out");
  const std::string tabs = "name\tphysics.gravity\ttheme\nZoë, B\t0.25\tnight\nBo\t1.5\tpaper\n";
  write("tabs", tabs);
  for (const std::string& table : std::vector<std::string>{
           "name;physics.gravity;theme\nZoë, B;0,25;night\nBo;1,5;paper\n", tabs,
           "\xef\xbb\xbf" + tabs, must("iconv -f UTF-8 -t UTF-16 tabs"),
           "name,physics.gravity,theme\r\n\"Zoë, B\",0.25,night\r\nBo,1.5,paper",
           "Guests;;\n;;\nname;physics.gravity;theme\n;;\nZoë, B;0,25;night\n\nBo;1,5;paper\n;;\n",
           "sep=;\nNAME; Physics.Gravity ;Theme;\n\"Zoë, B\";\"0,25\";night;\nBo;1,50;paper;\n"}) {
    write("t.csv", table);
    must("rm -r out");
    run(batch);
    EXPECT_EQ(contents("out"), clean) << table;
  }
  write("t.csv", "name\nZo\xeb\n");
  EXPECT_THAT(refused(batch), HasSubstr("save it as UTF-8"));
}

TEST_F(Batch, OneFailedClipDoesNotStopTheRest) {
  write("out/2", "in the way");
  const Outcome outcome =
      shell("letterstrings " + kClips +
            "--seeds 1-3 -o 'out/{seed}/a.mp4' --json --manifest m.json --sheet s.png");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("seed 2"));
  EXPECT_EQ(Json::parse(outcome.out)["failed"], 1);
  EXPECT_TRUE(exists("out/1/a.mp4") && exists("out/3/a.mp4") && exists("s.png"));
  const Json clips = json("m.json")["clips"];
  EXPECT_THAT(clips[1]["error"].get<std::string>(), HasSubstr("Not a directory"));
  EXPECT_TRUE(clips[1]["sha256"].is_null() && clips[2]["error"].is_null());
  must("rm out/2");
  EXPECT_EQ(kept(kClips + "--seeds 1-3 -o 'out/{seed}/a.mp4' --manifest m.json"), 2);
}

TEST_F(Batch, AFullDiskFailsEachClipCleanly) {
  write("out/1.y4m", "earlier");
  const Outcome outcome =
      shell("(ulimit -f 8; exec letterstrings " + kClips + "--seeds 1-3 --format y4m)");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("3 failed"));
  EXPECT_THAT(outputs(), ElementsAre("1.y4m"));
  EXPECT_TRUE(read("out/1.y4m") == "earlier");
}

TEST_F(Batch, TheManifestDescribesInputsAndClips) {
  write("words.txt", "some words");
  write("t.csv", "name\nAda\n");
  run(kClips +
      "--table t.csv --seeds 3,4 --caption '{name}' --text-file words.txt --manifest out/m.json");
  const Json manifest = json("out/m.json");
  EXPECT_EQ(manifest["version"], 1);
  EXPECT_EQ(manifest["program"].get<std::string>() + "\n", run("--version").out);
  EXPECT_THAT(
      manifest["inputs"],
      UnorderedElementsAre(Json{{"path", "../t.csv"}, {"sha256", sha256("t.csv")}},
                           Json{{"path", "../words.txt"}, {"sha256", sha256("words.txt")}}));
  ASSERT_EQ(manifest["clips"].size(), 2U);
  const Json wanted = {{"seed", 4},
                       {"row", 1},
                       {"cells", {{"name", "Ada"}}},
                       {"path", "1-4.mp4"},
                       {"width", 64},
                       {"height", 80},
                       {"frames", 3},
                       {"bytes", read("out/1-4.mp4").size()},
                       {"sha256", sha256("out/1-4.mp4")},
                       {"error", nullptr}};
  for (const auto& field : wanted.items()) {
    EXPECT_EQ(manifest["clips"][1].at(field.key()), field.value()) << field.key();
  }
  run(kClips + "--seeds 1 -o 'f/%d.png' --manifest m.json");
  EXPECT_EQ(json("m.json")["clips"][0]["sha256"], sha256("f/*.png"));
}

int pixels_near(const Picture& picture, std::array<int, 3> colour) {
  int count = 0;
  for (int y = 0; y < picture.height; y += 4) {
    for (int x = 0; x < picture.width; x += 4) {
      const auto [r, g, b, a] = picture.at(x, y);
      const int off = std::abs(r - colour[0]) + std::abs(g - colour[1]) + std::abs(b - colour[2]);
      count += off < 12 ? 16 : 0;
    }
  }
  return count;
}

TEST_F(Batch, TheSheetShowsEveryFormat) {
  write("t.csv", "background\n#008800\n#c02080\n");
  for (const std::string format : {"mp4", "gif", "webm", "mov", "y4m", "png"}) {
    const Outcome outcome = run(kClips + "--table t.csv --sheet s.png --format " + format);
    EXPECT_THAT(outcome.err, Not(HasSubstr("missing from the sheet")));
    const Picture sheet = decode("s.png").at(0);
    EXPECT_GT(pixels_near(sheet, {0, 0x88, 0}), 64 * 80 / 3) << format;
    EXPECT_GT(pixels_near(sheet, {0xc0, 0x20, 0x80}), 64 * 80 / 3) << format;
  }
}

TEST_F(Batch, ALargeSheetComesInPages) {
  std::string table = "background\n";
  for (int row = 0; row < 48; ++row) table += "white\n";
  write("t.csv", table + "#008800\n");
  run(kStills + "--table t.csv --sheet sheet/s.png");
  EXPECT_THAT(list("sheet"), ElementsAre("s-2.png", "s.png"));
  EXPECT_EQ(pixels_near(decode("sheet/s.png").at(0), {0, 0x88, 0}), 0);
  EXPECT_GT(pixels_near(decode("sheet/s-2.png").at(0), {0, 0x88, 0}), 64 * 80 / 3);
}

TEST_F(Batch, KilledAndResumedEqualsUnbroken) {
  // The third clip is the long one, so that the kill finds it half written.
  write("t.csv", "duration\n0.2\n0.3\n20\n0.4\n");
  const std::string batch =
      "batch --size 64x80 --jobs 1 --table t.csv --manifest out/m.json --sheet out/s.png "
      "--gallery out/index.html";
  run(batch);
  must("mv out unbroken");
  const Outcome killed = shell("letterstrings " + batch + R"( & job=$!
    until compgen -G 'out/.3.mp4.*'; do kill -0 $job || exit 99; sleep 0.005; done
    kill -KILL $job; wait $job)");
  ASSERT_EQ(killed.status, 137);
  EXPECT_FALSE(exists("out/m.json"));
  EXPECT_GE(kept(batch), 2);
  EXPECT_EQ(list("out"), list("unbroken"));
  EXPECT_EQ(contents("out"), contents("unbroken"));
}

TEST_F(Batch, ResumeRedoesOnlyWhatItMust) {
  for (const char* manifest : {"", " --manifest out/m.json"}) {
    SCOPED_TRACE(manifest);
    must("rm -rf out");
    write("a.txt", "first words");
    write("t.csv", "text-file,ink\n,red\n,red\na.txt,red\n,red\n,red\n");
    const std::string batch = kStills + "--table t.csv" + manifest;
    EXPECT_EQ(kept(batch), 0);
    EXPECT_EQ(kept(batch), 5);
    const std::string untouched = must("stat -c '%i %y' out/5.png");
    must("rm out/1.png; printf xxxx | dd of=out/2.png bs=1 seek=100 conv=notrunc");
    write("a.txt", "other words");
    write("t.csv", "text-file,ink\n,red\n,red\na.txt,red\n,blue\n,red\n");
    EXPECT_EQ(kept(batch), 1);
    EXPECT_EQ(must("stat -c '%i %y' out/5.png"), untouched);
    const std::string resumed = contents("out");
    run(batch);
    EXPECT_EQ(contents("out"), resumed);
    EXPECT_EQ(kept(batch + " --background pink"), 0);
  }
}

TEST_F(Batch, ResumeKeepsClipsWhenMoreAreAskedFor) {
  write("t.csv", "name\nAda\n");
  const std::string batch = kStills + "--table t.csv -o 'out/{name}/{seed}.png' --seeds ";
  run(batch + "1-2");
  EXPECT_EQ(kept(batch + "1-3"), 2);
  write("t.csv", "name\nAda\nBo\n");
  EXPECT_EQ(kept(batch + "1-3"), 3);
}

TEST_F(Batch, ShardsGatherIntoWhatOneProcessMakes) {
  const std::string reports = " --manifest out/all.json --sheet out/s.png --gallery out/index.html";
  run(kClips + "--seeds 1-5" + reports);
  must("mv out whole");
  std::size_t made = 0;
  for (const char* shard : {"2/3", "1/3", "3/3"}) {
    const Outcome outcome =
        run(kClips + "--seeds 1-5 --json --manifest 'm{shard}.json' --shard " + shard);
    made += Json::parse(outcome.out)["clips"].get<std::size_t>();
    EXPECT_EQ(outputs().size(), made);
  }
  run("gather m3.json m1.json m2.json" + reports);
  EXPECT_EQ(contents("out"), contents("whole"));
  EXPECT_THAT(run("gather m1.json m2.json").err, HasSubstr("is a shard missing?"));
}

TEST_F(Batch, AShardWithNothingToDoSucceeds) {
  run(kStills + "--seeds 1-2 --shard 3/3 --manifest m.json --sheet s.png --gallery g.html");
  EXPECT_THAT(json("m.json")["clips"], IsEmpty());
  EXPECT_THAT(refused(kStills + "--seeds 1-2 --shard 0/3"), HasSubstr("--shard"));
}

TEST_F(Batch, GatherRefusesWhatDoesNotBelong) {
  run(kStills + "--seeds 1-2 --shard 1/2 --manifest a.json");
  run(kStills + "--seeds 1-2 --shard 2/2 --manifest b.json --ink red");
  EXPECT_THAT(refused("gather a.json b.json"), HasSubstr("another batch"));
  write("cut.json", read("a.json").substr(0, 100));
  EXPECT_THAT(refused("gather cut.json"), HasSubstr("not a batch manifest"));
  EXPECT_THAT(refused("gather a.json --sheet out/1.png"), HasSubstr("overwrite"));
}

TEST_F(Batch, AStrayQuoteCannotSwallowRows) {
  for (const char separator : {',', '\t'}) {
    write("t.csv",
          fmt::format("name{0}caption\nA{0}\"Hi\" she said\nB{0}ok\nC{0}\"x, y\"\nD{0}last\n",
                      separator));
    EXPECT_THAT(refused(kStills + "--table t.csv"), HasSubstr("t.csv:2:"));
  }
  write("t.csv", "name,note\nA,\"a \"\"b\"\"\nc\"\nB,5\" tall\n");
  run(kStills + "--table t.csv --manifest m.json --caption '{note}'");
  EXPECT_EQ(json("m.json")["clips"][0]["cells"]["note"], "a \"b\"\nc");
  EXPECT_EQ(json("m.json")["clips"][1]["cells"]["note"], "5\" tall");
}

TEST_F(Batch, ControlCharactersStayOutOfNames) {
  write("t.csv", "name\na\a\x7f\u009bz\u00a9\n");
  run(kStills + "--table t.csv -o 'out/{name}.png'");
  EXPECT_THAT(outputs(), ElementsAre("a___z\u00a9.png"));
}

TEST_F(Batch, StillsAreCalledStills) {
  EXPECT_THAT(run(kStills + "--seeds 1-3").err, HasSubstr("wrote 3 stills"));
}

TEST_F(Batch, GatherTellsBatchesApartByCellsAndNames) {
  write("a.csv", "name\nAda\nBo\n");
  write("b.csv", "name\nCy\nDi\n");
  run(kStills + "--caption '{name}' --table a.csv --shard 1/2 --manifest a.json");
  run(kStills + "--caption '{name}' --table b.csv --shard 2/2 --manifest b.json");
  run(kStills +
      "--caption '{name}' --table a.csv --shard 2/2 --manifest c.json -o 'out/{name}.png'");
  EXPECT_THAT(refused("gather a.json b.json"), HasSubstr("another batch"));
  EXPECT_THAT(refused("gather a.json c.json"), HasSubstr("another batch"));
}

TEST_F(Batch, AShardLaysOutOnlyItsOwnRows) {
  write("bad.png", "not a picture");
  write("t.csv", "name,shape-file\nA,\nB,bad.png\n");
  run(kStills + "--table t.csv --shard 1/2");
  EXPECT_THAT(outputs(), ElementsAre("1.png"));
  EXPECT_THAT(refused(kStills + "--table t.csv --shard 2/2"), HasSubstr("bad.png"));
}

TEST_F(Batch, FilesAreOnDiskBeforeTheyHaveTheirNames) {
  must("strace -fy -o calls -e trace=fsync,/rename letterstrings " + kStills +
       "--seeds 1 --jobs 1 --manifest out/m.json");
  EXPECT_THAT(
      read("calls"),
      testing::ContainsRegex("fsync[^\n]*1.png[^\n]*\n[^\n]*rename[^\n]*\n[^\n]*fsync[^\n]*/out>.*"
                             "fsync[^\n]*journal.*fsync[^\n]*m.json[^\n]*\n[^\n]*rename"));
}

TEST_F(Batch, FramesCannotOverwriteEachOther) {
  for (const std::string name : {"{seed}%02d", "{seed}%d", "%d{seed}"}) {
    EXPECT_THAT(
        refused("batch --size 64x80 --fps 60 --duration 2 --seeds 1,11 -o 'o/" + name + ".png'"),
        HasSubstr("could collide"));
  }
  run(kClips + "--seeds 1,11 -o 'out/{seed}%d.png'");
  EXPECT_EQ(outputs().size(), 6U);
}

}  // namespace
}  // namespace letterstrings::test
