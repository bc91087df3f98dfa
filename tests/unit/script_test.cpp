/// The script language and recordings: what they mean, and what is refused.
#include "support/planning.h"

namespace letterstrings::test {
namespace {

class Scripts : public Planning {
 protected:
  Keys drag_file(const std::string& text, const std::string& name = "p.drag") {
    write(name, text);
    return {"drag=" + name};
  }

  /// Where the pointer is at each tick.
  std::vector<std::optional<Vec2>> pointers(const std::string& lines) {
    std::vector<std::optional<Vec2>> all;
    for (const Pose& pose : poses(drag_file(lines))) all.push_back(pose.pointer);
    return all;
  }

  /// The first tick at which the rope is held.
  int first_hold(const std::string& lines) {
    const std::vector<Pose> all = poses(script(lines) + Keys{"kind=rope"});
    return static_cast<int>(
        std::ranges::find_if(all, [](const Pose& pose) { return pose.held.has_value(); }) -
        all.begin());
  }
};

struct Mistake {
  std::string input;
  std::string message;  ///< A part of it.
  Keys keys;
};

TEST_F(Scripts, MovesEaseAsNamed) {
  const auto at = pointers(
      "move to 0 0 in 0s\nmove by 100 0 in 1s ease linear\nmove by 100 0 in 1 ease in\n"
      "MOVE BY 100 0 IN 1000ms EASE OUT\nmove to 400 0 in 1s # in-out\nlinger 0.1\n");
  for (const auto& [tick, x] :
       {std::pair{15, 25.0}, {75, 106.25}, {135, 243.75}, {195, 315.625}, {240, 400}})
    EXPECT_DOUBLE_EQ(at[tick].value().x, x);
}

TEST_F(Scripts, ACurvePassesItsPointsAtAnEvenPace) {
  const auto at = pointers("move through 0 0, 30 60, 300 0, 320 90 in 2s ease linear\nlinger 0");
  double nearest = 1e9;
  const double step = distance(at[1].value(), at[2].value());
  for (int tick = 2; tick <= 120; ++tick) {
    EXPECT_NEAR(distance(at[tick - 1].value(), at[tick].value()), step, 0.02 * step);
    nearest = std::min(nearest, distance(at[tick].value(), {30, 60}));
  }
  EXPECT_LT(nearest, step / 2);
  EXPECT_EQ(at[120], (Vec2{320, 90}));
}

TEST_F(Scripts, ThePointerIsAwayBeforeAndAfterAndTheClipRunsOnThreeSeconds) {
  const auto at =
      pointers("wait 0.1s\nmove to 5 5 in 0.1s\nleave\nwait 0.1s\nmove to 9 9 in 0.1s\n");
  ASSERT_EQ(at.size(), 24 + 180 + 1);
  for (int tick = 0; tick < 30; ++tick)
    EXPECT_EQ(!at[tick], tick <= 6 || (tick > 12 && tick <= 18) || tick > 24) << tick;
}

TEST_F(Scripts, RepeatsUnrollAndNest) {
  const auto at = pointers(
      "move to 0 0 in 0s\nrepeat 2\n repeat 3\n  move by 1 0 in 0.1s\n end\n repeat 0\n  repeat "
      "2\nleave\nend\n end\nend\nlinger 0");
  EXPECT_EQ(at.size(), 37);
  EXPECT_DOUBLE_EQ(at.back().value().x, 6);
}

TEST_F(Scripts, BeatsLandWithinATickHoweverManyThereAre) {
  constexpr double kBeat101 = 100 * 3600.0 / 137;
  EXPECT_NEAR(first_hold("tempo 137\ngrab middle until beat 101\nlinger 0.1"), kBeat101, 0.5);
  EXPECT_NEAR(first_hold("tempo 137\nrepeat 100\nwait 1 beat\nend\ngrab middle in 0s\nlinger 0.1"),
              kBeat101, 0.5);
  EXPECT_EQ(
      first_hold("tempo 60 from 0.5s\nat beat 2\nat 2s\ngrab middle in 0.5 beats\nlinger 0.1"),
      150);
}

TEST_F(Scripts, OneOfOnlyAnInstantEffectIsNotEmpty) {
  plan(script("burst"));
  EXPECT_EQ(warnings(), "");
}

TEST_F(Scripts, ANumberPastTheLastTakesTheLastWithAWarning) {
  for (const auto& [lines, kind, thread, node, warning] :
       std::vector<std::tuple<std::string, std::string, int, int, std::string>>{
           {"grab thread 9 node 3", "strings", 4, 3, "p.drag:1:13: there is no thread 9"},
           {"grab thread 1 node 90", "strings", 0, 37, "p.drag:1:20: thread 1 has no free node 90"},
           {"grab thread 2 node 30", "rope", 0, 21, "p.drag:1:20: thread 1 has no free node 30"}}) {
    const std::optional<NodeId> held =
        poses(script(lines + "\nwait 1s") + Keys{"kind=" + kind}).at(40).held;
    ASSERT_TRUE(held) << lines;
    EXPECT_EQ(std::pair(held->thread, held->node), std::pair(thread, node)) << lines;
    EXPECT_THAT(warnings(), HasSubstr(warning));
  }
  // The two numbers now name one thread, which the script's author did not cut before grabbing it.
  plan(script("cut thread 6\nwait 2s\ngrab thread 5 tip"));
  EXPECT_THAT(warnings(), HasSubstr("p.drag:3: that part of thread 5 is gone by then"));
}

TEST_F(Scripts, WithNoThreadsAGestureOnlyTakesItsTime) {
  const Keys keys = Keys{"threads.count=0"} +
                    script(
                        "grab thread 2 tip in 0.5s\nmove by 9 9 in 0.5s\nmove to 9 9 in "
                        "0.5s\nrelease\ncut thread 1\n"
                        "camera to thread 1 in 0.5s\nunravel thread 3 in 1s\nlinger 0s");
  const std::vector<Pose> all = poses(keys);
  EXPECT_EQ(all.size(), 181);
  EXPECT_EQ(std::ranges::count_if(all, [](const Pose& pose) { return pose.pointer.has_value(); }),
            0);
  EXPECT_EQ(warnings(), "");
}

TEST_F(Scripts, ErrorsNameLineColumnAndRemedy) {
  for (const auto& [lines, message, keys] : std::vector<Mistake>{
           {"colour red", "p.drag:1:1: unknown command \"colour\"; use one of wait, grab,"},
           {"burst in 1s", "p.drag:1:1: a burst takes no time"},
           {"wait 1\n\nrelase", R"(p.drag:3:1: unknown command "relase"; did you mean "release"?)"},
           {"grab thread 0 tip", "p.drag:1:13: there is no thread 0"},
           {"grab thread 1 node 0", "is pinned"},
           {"move by 1 1", "p.drag:1:1: the pointer is away"},
           {"move to 1", "p.drag:1:10: the line ends where y"},
           {"move to nan 1", "must be a finite number"},
           {"move to 1 2 in 0,5s", "decimal point"},
           {"move to 1,5 2", "unexpected"},
           {"move through 1,5 2,5", "y must be a finite number"},
           {"wait -1", "the limit is 0 s"},
           {"repeat 2\nwait 1", R"(p.drag:1:1: "repeat" has no "end")"},
           {"end", R"("end" has no "repeat")"},
           {"wait 1s\nversion 2\n", "p.drag:2:1: \"version\" must come"},
           {"version 99\n", "p.drag:1: this is a version 99"},
           {"grab thread 1 tip\nwait 1s\n",
            "p.drag:1: the clip cannot loop: it ends still holding",
            {"loop=true"}},
       })
    EXPECT_THAT(refusal(drag_file(lines) + keys), HasSubstr(message)) << lines;
}

TEST_F(Scripts, AMistakeInDirectingIsRefusedWithItsLineAndColumn) {
  std::string many_inks;
  for (int i = 0; i < 20; ++i) many_inks += fmt::format("set ink #0000{:02}\n", i);
  for (const auto& [lines, message, keys] : std::vector<Mistake>{
           {"wait 2s\n at 1.5s", "p.drag:2:2: that moment, 1.50 s, is 0.50 s past"},
           {"caption \"a\" over x", "p.drag:1:13: unexpected \"over\"; a subtitle in quotes, "},
           {"caption \"a\" with x", "p.drag:1:18: unknown style of a caption \"x\""},
           {"wait 2 beats", "p.drag:1:1: a beat has no length yet"},
           {"set seed 3", "p.drag:1:5: \"seed\" cannot be set"},
           {"set seed 3", "physics.gravity"},
           {"set gravity 99", "p.drag:1:13"},
           {"set background transparent", "p.drag:1:16"},
           {"caption \"Hi\" \"\U00013000\"", "p.drag:1:14"},
           {"camera zoom 50", "p.drag:1:1: this zoom", {"output.size=4000x4000"}},
           {"play \"gone.csv\"", "p.drag:1:6"},
           {"reveal", "p.drag:1:1: there is no artwork", {"shape.name=blob"}},
           {"reveal", "cannot loop", {"loop=true"}},
           {many_inks, "p.drag:16:9"},
       }) {
    EXPECT_THAT(refusal(script(lines) + Keys{"shape.name=heart", "output.size=240x300"} + keys),
                HasSubstr(message))
        << lines;
  }
}

TEST_F(Scripts, AMistakeInAStoryIsRefusedWithItsLine) {
  std::string many_shapes;
  for (int i = 0; i < 40; ++i) many_shapes += "morph shape star\n";
  for (const auto& [lines, message, keys] : std::vector<Mistake>{
           {"wait 1s\nmorph file \"gone.svg\"", "p.drag:2"},
           {"crumble\nwait 1s\ngrab thread 1 tip", "p.drag:3"},
           {"wait 1s\nstart empty", "p.drag:2"},
           {"unravel", "strings", {"kind=cloth"}},
           {"morph shape star", "morph first", {"loop=true"}},
           {"repeat 50000\nburst\nend", "p.drag:2: bursts x letters is"},
           {many_shapes, "32"},
       })
    EXPECT_THAT(refusal(script(lines) + keys), HasSubstr(message)) << lines;
  EXPECT_THAT(refusal({"story.shapes=Hi", "duration=3"}), HasSubstr("4 s"));
}

TEST_F(Scripts, LingerUntilEndsTheClipThenWhereverItStands) {
  for (const auto& [lines, seconds] :
       {std::pair{"linger until 10s\nwait 4s", 10},
        {"wait 4s\nlinger until 10s", 10},
        {"tempo 60\nlinger until beat 9\nmeanwhile crumble in 2s", 8},
        {"linger until 2s\nwait 4s", 4},
        {"linger until 10s\nlinger 1s\nwait 4s", 5}})
    EXPECT_EQ(brief(script(lines)).duration(), seconds) << lines;
}

TEST_F(Scripts, TooManyNodesAreRefusedWithAPlaceAndARemedy) {
  for (const auto& [keys, remedy] : std::vector<std::pair<Keys, std::string>>{
           {{"shape.name=heart", "story.style=unravel", "shape.density=7"},
            "yarn.*lower shape.density"},
           {{"shape.name=heart", "story.shapes=['shape:star', 'shape:circle']", "text.size=2"},
            "yarn.*fewer shapes"},
           {{"kind=cloth", "cloth.rows=400", "cloth.columns=400"}, "fewer rows or columns"},
           {{"threads.count=500", "threads.min_length=500"}, "fewer or shorter threads"}})
    EXPECT_THAT(refusal(keys), testing::ContainsRegex("^--set: .* nodes.*" + remedy));
}

TEST_F(Scripts, ImprovisingUsesTheThreadsThatAreLeft) {
  for (const std::string damage :
       {"cut thread 3\ncut thread 4", "cut thread 1 middle\ncut thread 2 node 2",
        "cut through 250 480, 600 480\nwait 1s", "morph shape star\ncut thread 2\ncut thread 3"}) {
    for (int seed = 1; seed <= 6; ++seed) {
      const Keys keys = script(damage + "\nimprovise 4s\nlinger 0") +
                        Keys{"shape.name=heart", fmt::format("seed={}", seed)};
      ASSERT_EQ(refusal(keys), "accepted") << damage << seed;
      const Plan made = plan(keys);
      int held_ticks = 0;
      for_each_tick(*made.scene, made.opening, made.ticks,
                    [&](const World& world, const Events& events) {
                      EXPECT_FALSE(events.miss) << damage << seed;
                      held_ticks += static_cast<int>(world.solver.held().has_value());
                    });
      EXPECT_GT(held_ticks, 20) << damage << seed;
    }
  }
}

TEST_F(Scripts, ImprovisingNeverFailsForWhatIsCutOrTorn) {
  for (const Keys& keys : {Keys{"threads.count=1"}, Keys{"kind=rope"},
                           Keys{"kind=cloth", "physics.tear=1.05"}, Keys{"physics.tear=1.2"}})
    EXPECT_EQ(refusal(script("cut thread 1\nimprovise 9s") + keys), "accepted") << keys.front();
}

class Recordings : public Scripts {
 protected:
  /// All that the pointer does, and where it leaves the threads.
  auto played(const std::string& table, const std::string& name = "p.csv") {
    std::vector<std::tuple<std::optional<Vec2>, bool, std::vector<Vec2>>> ticks;
    for (const Pose& pose : poses(drag_file(table, name)))
      ticks.emplace_back(pose.pointer, pose.down, pose.nodes);
    return ticks;
  }
};

TEST_F(Recordings, ThePointerIsLinearBetweenRowsAndAwayFromAnEmptyOne) {
  const auto at =
      poses(drag_file("time,x,y,down\n0.1,0,0,0\n0.2004,60,0,1\n0.3,,,\n0.4,7,7,0\n", "p.csv"));
  EXPECT_FALSE(at[5].pointer);
  EXPECT_NEAR(at[9].pointer.value().x, 60 * 0.05 / 0.1004, 1e-9);
  EXPECT_FALSE(at[11].down);
  EXPECT_TRUE(at[12].down);
  EXPECT_EQ(at[17].pointer.value().x, 60);
  EXPECT_FALSE(at[18].pointer);
  EXPECT_EQ(at[24].pointer.value().x, 7);
  EXPECT_FALSE(at[25].pointer);
}

TEST_F(Recordings, OneReadsTheSameHoweverItWasSaved) {
  const auto clean = played("time,x,y,down\n1.8,300,500,0\n2,293.5,596,1\n2.6,440,430,0\n");
  for (const std::string form :
       {"\xef\xbb\xbfMy drag;;;\r\n\r\nTime;X;Y;Down\r\n1,8;300;500;FALSE\r\n;;;\r\n"
        "2;293,5;596;TRUE\r\n2,6;440;430;FALSE\r\n",
        "down\tnote\ty\tx\tTime (ms)\rno\t\t500\t300\t1800\r"
        "yes\ta b\t596\t293.5\t2000\rno\t\t430\t440\t2600",
        "\"time\", \"x\", \"y\", \"down\",\n\"1,8\", 300, 500, 0,\n"
        "2,\"293,5\",596,1,\n2.6,440,430,0,\n\n"})
    EXPECT_TRUE(played(form, "saved.CSV") == clean) << form;
}

TEST_F(Recordings, AnEmptyButtonCellLeavesTheButtonAsItWas) {
  const auto with = [&](const std::array<std::string, 5>& down) {
    return played(
        fmt::format("time,x,y,down\n1.8,300,500,{}\n2,293,596,{}\n2.1,320,560,{}\n"
                    "2.6,440,430,{}\n3,330,600,{}\n",
                    down[0], down[1], down[2], down[3], down[4]));
  };
  const auto held = with({"0", "1", "1", "1", "0"});
  EXPECT_TRUE(with({"", "True", "", "", "False"}) == held);
  // With no "up" anywhere, that is what an empty cell means.
  EXPECT_TRUE(with({"", "1", "1", "1", ""}) == held);
}

TEST_F(Recordings, OneInOtherUnitsGetsANotice) {
  for (const auto& [table, words, keys] : std::vector<Mistake>{
           {"time,x,y,down\n0,300,500,0\n50,300,500,0\n100,330,600,0\n", "time_ms"},
           {"time_ms,x,y,down\n48211.3,300,500,0\n48711.3,300,500,0\n", "running clock"},
           {"time,x,y,down\n1,1200,800,0\n2,1340,730,0\n", "screen pixels"}}) {
    plan(drag_file(table, "r.csv"));
    EXPECT_THAT(notices(), testing::ContainsRegex("r.csv.*" + words));
    EXPECT_EQ(warnings(), "");
  }
  plan(drag_file("time,x,y,down\n2,300,500,0\n9,1300,500,0\n", "r.csv"));
  EXPECT_EQ(notices(), "");
}

TEST_F(Recordings, ErrorsNameTheRow) {
  const std::string header = "time,x,y,down\n";
  for (const auto& [table, message, keys] : std::vector<Mistake>{
           {header + "2,1,1,0\n1,1,1,0\n", "p.csv:3: time goes back"},
           {header + "1,1,,0\n", "p.csv:2: y must be"},
           {header + "1,1,1,maybe\n", "down must be"},
           {header + "1,5,1,1,1\n", "decimal comma"},
           {header + "1,\"1,234\",1,0\n", "could be 1.234 or 1234"},
           {header + "1,\"1,1,0\n2,1,1,0\n", "p.csv:2: a quote opens"},
           {"x,y,down\n1,1,0\n", "no column is headed \"time\""},
           {header + "1,1,1,\n2,2,2,\n", "the down column is empty"},
           {"1,1,1,0\n", "no header row"},
           {header + "0,300,500,0\n4000,300,500,0\n", "time_ms"},
           {header + "0,1,1,0\n5,2,2,0\n",
            "lasts 4.00 s and its path 5.00 s",
            {"loop=true", "duration=4"}},
       })
    EXPECT_THAT(refusal(drag_file(table, "p.csv") + keys), HasSubstr(message)) << table;
}

}  // namespace
}  // namespace letterstrings::test
