#include "support/colors.h"
#include "support/traces.h"

namespace letterstrings::test {
namespace {

constexpr std::array kStyles = {"unravel", "crumble", "burst", "morph"};

class Story : public Workspace {
 protected:
  std::vector<Json> play(const std::string& script, const std::string& arguments = "") {
    write("p.drag", script);
    return trace("--drag p.drag --pose settled " + arguments);
  }
};

std::ptrdiff_t in_place(const Json& line) {
  return std::ranges::count_if(line.at("cells"), [](const Json& cell) { return !cell.is_null(); });
}

TEST_F(Story, UnravellingTakesEveryCellOnceAndEndsOnTime) {
  for (const char* command : {"unravel", "unravel thread 2"}) {
    for (const char* scene : {"--shape star", "--shape-text 8i"}) {
      const auto lines =
          play(fmt::format("{} in 2s\nlinger 4s", command), fmt::format("--every 6 {}", scene));
      ASSERT_EQ(in_place(lines[0]), std::ssize(lines[0]["cells"]));
      for (std::size_t i = 1; i < lines.size(); ++i) {
        for (std::size_t cell = 0; cell < lines[i]["cells"].size(); ++cell)
          ASSERT_TRUE(lines[i]["cells"][cell].is_null() || !lines[i - 1]["cells"][cell].is_null());
      }
      EXPECT_GT(in_place(lines[19]), 0);
      EXPECT_EQ(in_place(lines[20]), 0);
      EXPECT_EQ(lines.back()["loose"].size(), 0) << command << scene;
    }
  }
}

TEST_F(Story, AShapeArrivesOnExactlyItsOwnLayout) {
  const std::string calm =
      "--set shape.give=0 --set cells.wobble=0 --set cells.push=0 --set physics.breeze=0 --every "
      "60 ";
  const Json alone = play("wait 1s", calm + "--shape-text Ag").front();
  for (const char* script : {"morph", "knit", "burst\nwait 1s\nmorph", "start empty\nknit"}) {
    const auto lines = play(fmt::format("{} text \"Ag\" in 1s\nlinger 0", script), calm);
    EXPECT_EQ(lines.back()["shape"], 2);
    EXPECT_EQ(lines.back()["cells"], alone["cells"]) << script;
    EXPECT_EQ(lines.back()["letters"], alone["letters"]) << script;
    EXPECT_LT(distance(node(lines.back(), 1, -1), node(alone, 1, -1)), 5) << script;
  }
}

TEST_F(Story, AHeapLiesStillAboveItsFloor) {
  for (const char* command : {"crumble", "burst"}) {
    const auto lines =
        play(fmt::format("{}\nlinger 5s", command), "--set story.floor=600 --every 30");
    const Json& heap = lines.back()["loose"];
    EXPECT_GT(heap.size(), lines[0]["cells"].size() / 2);
    EXPECT_EQ(heap, lines[lines.size() - 2]["loose"]);
    Rect box;
    for (const Json& letter : heap) box.include(point(letter));
    EXPECT_LT(box.bottom, 600);
    EXPECT_GT(box.bottom, 590);
  }
  EXPECT_EQ(play("crumble\nlinger 4s", "--set story.floor=none --every 60").back()["loose"].size(),
            0);
}

TEST_F(Story, ACutEndFallsFreely) {
  const auto lines =
      play("cut thread 2 node 3\nlinger 0.5s",
           "--set physics.damping=1 --set physics.gravity=0.25 --set physics.breeze=0");
  const auto middle = [&](int tick) {
    const Json& nodes = lines[tick]["threads"][1];
    double sum = 0;
    for (std::size_t i = 3; i < nodes.size(); ++i) sum += point(nodes[i]).y;
    return sum / double(nodes.size() - 3);
  };
  EXPECT_NEAR(middle(21) - 2 * middle(20) + middle(19), 0.25, 1e-6);
  EXPECT_NEAR(node(lines[20], 2, 2).y, node(lines[0], 2, 2).y, 5);
  EXPECT_EQ(lines[20]["broken"], Json::parse(R"([[{"thread":2,"node":2},{"thread":2,"node":3}]])"));
}

TEST_F(Story, ASlashCutsEveryThreadThatItCrosses) {
  const std::string cloth = "--kind cloth --set cloth.columns=9 --set cloth.rows=8";
  const Json rest = play("wait 0.1s", cloth).front();
  const double y = (node(rest, 5, 3).y + node(rest, 5, 4).y) / 2;
  const Json after =
      play(fmt::format("cut through -200 {0}, 2000 {0}\nlinger 3s", y), cloth + " --every 60")
          .back();
  EXPECT_GE(after["broken"].size(), 9);
  for (const Json& thread : after["threads"]) {
    EXPECT_FALSE(thread.front().is_null());
    EXPECT_TRUE(thread.back().is_null());
  }
}

TEST_F(Story, ACutIsTheSameWhereverThePointerComesFrom) {
  const auto broken = [&](const std::string& before) {
    return play(before + "cut through 530 173, 240 172, -50 173 in 1s\nlinger 0",
                "--kind cloth --set physics.breeze=0 --set physics.stir=0 --set physics.gravity=0 "
                "--every 60")
        .back()["broken"];
  };
  EXPECT_GE(broken("").size(), 30);
  EXPECT_EQ(broken("move to 540 600 in 0s\n"), broken(""));
}

TEST_F(Story, PullingUnravelsAndTearsOnlyWhenAskedTo) {
  const std::string pull = "grab thread 3 tip\nmove by 0 500 in 1s\nlinger 0";
  const Json plain = play(pull).back();
  EXPECT_EQ(in_place(plain), std::ssize(plain["cells"]));
  EXPECT_LT(in_place(play(pull, "--set physics.unravel=true").back()), in_place(plain) - 20);
  EXPECT_GE(play(pull, "--kind cloth --set physics.tear=2").back()["broken"].size(), 1);
  EXPECT_EQ(play("wait 1s", "--kind cloth --set physics.tear=2").back()["broken"].size(), 0);
}

TEST_F(Story, ResetBringsBackTheFirstShape) {
  const auto lines = play("crumble\nmorph shape star\nreset\nlinger 0.1s");
  EXPECT_EQ(lines.back()["shape"], 1);
  EXPECT_EQ(in_place(lines.back()), in_place(lines.front()));
  EXPECT_EQ(lines.back()["loose"].size(), 0);
}

TEST_F(Story, TheSeamOfEachStyleIsAnOrdinaryStep) {
  for (const char* style : kStyles) {
    run(fmt::format(
        "render --shape heart --then Hi --story {0} --loop --size 180x320 --fps 30 -o {0}/%03d.png",
        style));
    const std::vector<Picture> frames = decode(fmt::format("{}/%03d.png", style));
    ASSERT_EQ(frames.size(), 300);
    const double ordinary = std::min(psnr(frames[298], frames[299]), psnr(frames[0], frames[1]));
    EXPECT_GT(psnr(frames[299], frames[0]), ordinary - 2) << style;
    EXPECT_LT(psnr(frames[150], frames[0]), ordinary - 10) << style;
  }
}

TEST_F(Story, AnyPartOfItEqualsTheWhole) {
  for (const char* style : kStyles) {
    const std::string scene =
        fmt::format("--then Hi --story {} --size 180x240 --background transparent ", style);
    run(fmt::format("render {} --fps 4 --jobs 1 -o {}/%02d.png", scene, style));
    run(fmt::format("render {} --fps 4 --jobs 3 --frames 9-17 -o {}-part/%02d.png", scene, style));
    for (const std::string& name : list(fmt::format("{}-part", style)))
      EXPECT_TRUE(read(fmt::format("{}-part/{}", style, name)) ==
                  read(fmt::format("{}/{}", style, name)));
    EXPECT_EQ(still(scene + "--at 3.5"), decode(fmt::format("{}/%02d.png", style)).at(14));
  }
}

TEST_F(Story, ThePrintedScriptReplaysExactly) {
  write("ring.svg",
        svg_of("<circle cx='50' cy='50' r='35' fill='none' stroke='red' stroke-width='20'/>"));
  for (const char* style : kStyles) {
    const std::string scene = "--seed 4 --loop --duration 13 ";
    const std::string story = fmt::format(R"(--then 'a "#b"' --then ring.svg --story {} )", style);
    write("p.drag", run("check --script " + scene + story).out);
    EXPECT_TRUE(trace(scene + story + "--every 45") == trace(scene + "--drag p.drag --every 45"))
        << style;
  }
}

TEST_F(Story, ABatchVariesTheStyleAndSeesAChangedTarget) {
  write("next.svg", svg_of("<circle cx='50' cy='50' r='45'/>"));
  write("s.toml", "story.shapes = ['next.svg']\n[vary]\n'story.style' = ['burst', 'morph']\n");
  const std::string batch =
      "batch s.toml --seeds 1-2 --size 120x150 --fps 2 -o 'out/{seed}.mp4' --resume --json";
  run(batch);
  EXPECT_EQ(Json::parse(run(batch).out).at("kept"), 2);
  write("next.svg", svg_of("<rect width='90' height='40'/>"));
  EXPECT_EQ(Json::parse(run(batch).out).at("kept"), 0);
}

TEST_F(Story, ARowsValueStaysText) {
  write("p.drag", "morph text \"{name}\" in 0.5s\nlinger 0.5s");
  write("q.drag", "morph text \"A\\\" # b\" in 0.5s\nlinger 0.5s");
  write("rows.csv", "name\n\"A\"\" # b\"\n");
  run("batch --table rows.csv --drag p.drag --size 160x160 --fps 2 -o 'row{row}.gif'");
  run("render --drag q.drag --size 160x160 --fps 2 -o typed.gif");
  EXPECT_EQ(decode("row1.gif").back(), decode("typed.gif").back());
}

TEST_F(Story, TheWordOfALoopStaysWholeForAQuarterOfIt) {
  const auto lines = trace("--shape star --then Hi --loop --every 6");
  const auto whole = std::ranges::count_if(lines, [](const Json& line) {
    return line.at("shape") == 2 && in_place(line) == std::ssize(line.at("cells"));
  });
  EXPECT_GE(4 * whole, std::ssize(lines));
}

TEST_F(Story, FlyingLettersFadeBehindTheCaption) {
  write("p.drag", "burst\nlinger 1s");
  const std::string scene =
      "--shape heart --drag p.drag --size 480x600 --background white --ink red --caption 'Out now' "
      "--set caption.color=blue --at ";
  const auto caption = box_of_color(still(scene + "0"), {0, 0, 255, 255}, 60);
  const Picture flying = still(scene + "0.3");
  int behind = 0;
  int beside = 0;
  for (int y = static_cast<int>(caption.top); y < caption.bottom; ++y) {
    for (int x = 0; x < flying.width; ++x) {
      if (flying.at(x, y)[0] - flying.at(x, y)[2] < 150) continue;
      ++(x >= caption.left && x <= caption.right ? behind : beside);
    }
  }
  EXPECT_GT(beside, 20);
  EXPECT_EQ(behind, 0);
}

using LaterShapes = Workspace;

TEST_F(LaterShapes, AKeyCountsIfAnyShapeUsesIt) {
  const std::string font = R"("[\"$SOURCE/fonts/JetBrainsMono-Regular.ttf\"]")";
  const std::string clip = "--strict --size 240x300 --shape heart ";
  write("scene.drag", "morph text \"Hi\" in 0.5s\n");
  write("own.drag", "morph text \"Hi\" in 0.5s with fonts [\"f.ttf\"]\n");
  must("cp $SOURCE/fonts/JetBrainsMono-Regular.ttf f.ttf");
  const Picture wanted = still(clip + "--at 1 --drag own.drag");
  EXPECT_EQ(still(clip + "--at 1 --drag scene.drag --set shape.fonts=" + font), wanted);
  EXPECT_NE(still(clip + "--at 1 --drag scene.drag"), wanted);
  const std::string story = clip + "--then Hi --set shape.fonts=" + font;
  write("resolved.toml", run("check --resolved " + story).out);
  EXPECT_EQ(still("resolved.toml --at 6"), still(story + " --at 6"));

  write("cords.drag", "morph shape star with style cord\nset pin red\n");
  run("check " + clip + "--drag cords.drag --set look.cord=teal");
  EXPECT_THAT(refused("check " + clip + "--then shape:star --set shape.fonts=" + font),
              HasSubstr("shape.fonts has no effect"));
}

}  // namespace
}  // namespace letterstrings::test
