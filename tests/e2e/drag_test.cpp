#include "support/traces.h"

namespace letterstrings::test {
namespace {

class Drag : public Workspace {
 protected:
  std::vector<Json> play(const std::string& script, const std::string& arguments = "") {
    write("p.drag", script);
    return trace("--drag p.drag --pose settled " + arguments);
  }
  std::string refusal(const std::string& text, const std::string& name = "p.drag") {
    write(name, text);
    return refused("check --drag " + name);
  }
};

TEST_F(Drag, MovesEaseAsNamed) {
  const auto lines = play(
      "move to 0 0 in 0s\nmove by 100 0 in 1s ease linear\nmove by 100 0 in 1 ease in\n"
      "MOVE BY 100 0 IN 1000ms EASE OUT\nmove to 400 0 in 1s # in-out\nlinger 0.1\n",
      "--every 15");
  EXPECT_DOUBLE_EQ(pointer(lines[1]).x, 25);
  EXPECT_DOUBLE_EQ(pointer(lines[5]).x, 106.25);
  EXPECT_DOUBLE_EQ(pointer(lines[9]).x, 243.75);
  EXPECT_DOUBLE_EQ(pointer(lines[13]).x, 315.625);
  EXPECT_DOUBLE_EQ(pointer(lines[16]).x, 400);
}

TEST_F(Drag, ACurvePassesItsPointsAtAnEvenPace) {
  const auto lines = play("move through 0 0, 30 60, 300 0, 320 90 in 2s ease linear\nlinger 0");
  double nearest = 1e9;
  const double step = distance(pointer(lines[1]), pointer(lines[2]));
  for (int tick = 2; tick <= 120; ++tick) {
    EXPECT_NEAR(distance(pointer(lines[tick - 1]), pointer(lines[tick])), step, 0.02 * step);
    nearest = std::min(nearest, distance(pointer(lines[tick]), {30, 60}));
  }
  EXPECT_LT(nearest, step / 2);
  EXPECT_EQ(pointer(lines[120]), (Vec2{320, 90}));
}

TEST_F(Drag, ThePointerIsAwayBeforeAndAfterAndTheClipRunsOnThreeSeconds) {
  const auto lines =
      play("wait 0.1s\nmove to 5 5 in 0.1s\nleave\nwait 0.1s\nmove to 9 9 in 0.1s\n");
  ASSERT_EQ(lines.size(), 24 + 180 + 1);
  for (int tick = 0; tick < 30; ++tick) {
    EXPECT_EQ(lines[tick]["pointer"].is_null(), tick <= 6 || (tick > 12 && tick <= 18) || tick > 24)
        << tick;
  }
}

TEST_F(Drag, GrabTakesThatVeryNodeForAnySeedAndShape) {
  write("p.drag", "grab thread 4 node 23\nwait 0.1s\n");
  for (const char* seed : {"1", "2", "4000000000"}) {
    EXPECT_EQ(trace(std::string("--drag p.drag --every 24 --seed ") + seed)[1]["held"],
              (Json{{"thread", 4}, {"node", 23}}));
  }
  for (const char* scene : {"--shape star", "--kind cloth", "--kind rope"}) {
    const Json line = play("grab thread 100% node 50%\nwait 0.1s\nlinger 0",
                           std::string("--every 30 ") + scene)[1];
    EXPECT_EQ(line["held"]["thread"], line["threads"].size());
    EXPECT_EQ(line["held"]["node"], line["threads"].back().size() / 2);
    EXPECT_EQ(node(line, line["held"]["thread"], line["held"]["node"]), pointer(line));
  }
}

TEST_F(Drag, TheThreadThatAGrabGlidesToIsNotStirred) {
  const Json grabbed = play("grab thread 3 tip in 1s", "--every 59 --duration 1")[1];
  const Json idle = trace("--drag none --pose settled --every 59 --duration 1")[1];
  EXPECT_EQ(grabbed["threads"][2], idle["threads"][2]);
  EXPECT_NE(grabbed["threads"][3], idle["threads"][3]);
}

TEST_F(Drag, EachReleaseModeLeavesAtItsOwnSpeed) {
  const auto speed = [&](const std::string& ending) {
    const auto lines =
        play("grab thread 1 tip\nmove by 0 -200 in 1s\nmove by 60 0 in 0.5s ease linear\n" + ending,
             "--duration 2 --set physics.stir=0 --set physics.stiffness=1");
    EXPECT_TRUE(lines[115]["held"].is_null());
    return node(lines[115], 1, -1) - node(lines[114], 1, -1);
  };
  const Vec2 dropped = speed("release drop");
  EXPECT_GT(speed("release").x - dropped.x, 1.2);
  EXPECT_LT(speed("release sling").y, -50);
  // A pointer that leaves while holding lets go as a release does.
  EXPECT_EQ(speed("leave"), speed("release"));
  EXPECT_EQ(speed(""), speed("release throw"));
}

TEST_F(Drag, ACursorThatLeavesAndComesBackAtOnceFadesOutAndIn) {
  write("p.drag", "move to 1100 100 in 0s\nwait 0.5s\nleave\nmove to 1300 100\n");
  run("render --drag p.drag --view 1000,0,400,200 --size 800x400 --frames 30-45 -o f/%d.png");
  must("ffmpeg -v error -start_number 30 -i f/%d.png -c:v copy all.mkv");
  const std::vector<Picture> frames = decode("all.mkv");
  const auto strength = [](const Picture& frame, int centre) {
    int darkest = 255;
    for (int x = centre; x < centre + 12; ++x) darkest = std::min(darkest, frame.at(x, 200)[0]);
    return frame.at(0, 0)[0] - darkest;
  };
  const int full = strength(frames.front(), 200);
  ASSERT_GT(full, 40);
  EXPECT_EQ(strength(frames.back(), 600), full);
  for (std::size_t i = 1; i < frames.size(); ++i) {
    for (const int centre : {200, 600})
      EXPECT_LT(std::abs(strength(frames[i], centre) - strength(frames[i - 1], centre)), full / 2);
  }
}

TEST_F(Drag, RepeatsUnrollAndNest) {
  const auto lines = play(
      "move to 0 0 in 0s\nrepeat 2\n repeat 3\n  move by 1 0 in 0.1s\n end\n repeat 0\n  repeat "
      "2\nleave\nend\n end\nend\nlinger 0");
  EXPECT_EQ(lines.size(), 37);
  EXPECT_DOUBLE_EQ(pointer(lines.back()).x, 6);
}

TEST_F(Drag, APressNearestAPinTakesNothingOnTheRopeButPassesOverAnAnchor) {
  write("p.drag", "move to 140 118.75 in 0s\npress\n");
  EXPECT_TRUE(trace("--kind rope --drag p.drag --every 999")[0]["held"].is_null());
  EXPECT_THAT(run("check --kind rope --drag p.drag").err,
              HasSubstr("p.drag:2: the press at (140, 119) takes nothing"));
  EXPECT_EQ(play("move to 139.85 218.1 in 0s\npress", "--every 999")[0]["held"],
            (Json{{"thread", 1}, {"node", 1}}));
}

TEST_F(Drag, ResetRebuildsAndLetsGoAndStiffnessChangesMidClip) {
  write("p.drag", "grab middle\nmove by 0 -60 in 0.6s\nreset\nwait 9s\nstiffness 40\nlinger 10s\n");
  const auto lines = trace("--kind rope --drag p.drag --every 60");
  EXPECT_EQ(lines[1]["threads"], lines[0]["threads"]);
  EXPECT_TRUE(lines[1]["held"].is_null());
  EXPECT_LT(thread_length(lines[20]["threads"][0]), thread_length(lines[10]["threads"][0]) - 15);
}

TEST_F(Drag, WarnsOfCutPathsAndOfNodesHeldOutOfSight) {
  write("p.drag", "wait 1s\ngrab thread 1 tip\nmove by 2000 0 in 1s\n");
  EXPECT_THAT(run("check --drag p.drag").err,
              HasSubstr("p.drag:2: at 1.70 s the held node is outside"));
  EXPECT_THAT(run("check --drag p.drag --duration 1").err, HasSubstr("cuts the path short"));
  EXPECT_THAT(refused("check --drag p.drag --strict"), HasSubstr("outside the picture"));
}

TEST_F(Drag, WhatAFailedExportLeavesIsNotPassedOver) {
  write("empty", "\n");
  write("grouped.csv", "time_ms;x;y;down\n1.000;0;0;0\n2.500;9;9;0\n");
  EXPECT_THAT(run("check empty").err, HasSubstr("warning: empty: the scene file is empty"));
  EXPECT_THAT(run("check --drag empty").err, HasSubstr("warning: empty: the path is empty"));
  EXPECT_THAT(run("check --drag grouped.csv").err, HasSubstr("check its times"));
}

TEST_F(Drag, ScriptErrorsNameLineColumnAndRemedy) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"colour red", "p.drag:1:1: unknown command \"colour\"; use one of wait, grab,"},
      {"burst in 1s", "p.drag:1:1: a burst takes no time"},
      {"wait 1\n\nrelase", R"(p.drag:3:1: unknown command "relase"; did you mean "release"?)"},
      {"grab thread 9 tip", "p.drag:1:13: there is no thread 9"},
      {"grab thread 0 tip", "p.drag:1:13: there is no thread 0"},
      {"grab thread 1 node 38", "p.drag:1:20: there is no node 38"},
      {"grab thread 1 node 0", "is pinned"},
      {"move by 1 1", "p.drag:1:1: the pointer is away"},
      {"move to 1", "p.drag:1:10: the line ends where y"},
      {"move to nan 1", "must be a finite number"},
      {"move to 1 2 in 0,5s", "decimal point"},
      {"move to 1,5 2", "unexpected"},
      {"move through 1,5 2,5", "y must be a finite number"},
      {"wait -1", "the limit is 0 s"},
      {"repeat 2\nwait 1", R"(p.drag:1:1: "repeat" has no "end")"},
      {"end", R"("end" has no "repeat")"}};
  for (const auto& [script, message] : cases) EXPECT_THAT(refusal(script), HasSubstr(message));
}

TEST_F(Drag, ARecordingIsLinearBetweenRowsAndAwayFromAnEmptyOne) {
  write("p.csv", "time,x,y,down\n0.1,0,0,0\n0.2004,60,0,1\n0.3,,,\n0.4,7,7,0\n");
  const auto lines = trace("--drag p.csv --duration 0.5");
  EXPECT_TRUE(lines[5]["pointer"].is_null());
  EXPECT_NEAR(pointer(lines[9]).x, 60 * 0.05 / 0.1004, 1e-9);
  EXPECT_EQ(lines[11]["pointer"]["down"], false);
  EXPECT_EQ(lines[12]["pointer"]["down"], true);
  EXPECT_EQ(pointer(lines[17]).x, 60);
  EXPECT_TRUE(lines[18]["pointer"].is_null());
  EXPECT_EQ(pointer(lines[24]).x, 7);
  EXPECT_TRUE(lines[25]["pointer"].is_null());
}

TEST_F(Drag, ARecordingReadsTheSameHoweverItWasSaved) {
  write("clean.csv", "time,x,y,down\n1.8,300,500,0\n2,293.5,596,1\n2.6,440,430,0\n");
  const std::string clean = run("trace --every 20 --drag clean.csv").out;
  const std::vector<std::string> forms = {
      "\xef\xbb\xbfMy "
      "drag;;;\r\n\r\nTime;X;Y;Down\r\n1,8;300;500;FALSE\r\n;;;\r\n2;293,5;596;TRUE\r\n2,6;440;430;"
      "FALSE\r\n",
      "down\tnote\ty\tx\tTime (ms)\rno\t\t500\t300\t1800\ryes\ta "
      "b\t596\t293.5\t2000\rno\t\t430\t440\t2600",
      "\"time\", \"x\", \"y\", \"down\",\n\"1,8\", 300, 500, "
      "0,\n2,\"293,5\",596,1,\n2.6,440,430,,\n\n"};
  for (const std::string& form : forms) {
    write("saved.CSV", form);
    EXPECT_EQ(run("trace --every 20 --drag saved.CSV").out, clean) << form;
  }
}

TEST_F(Drag, AnEmptyButtonCellLeavesTheButtonAsItWas) {
  const auto played = [&](const std::array<std::string, 5>& down) {
    write("r.csv", fmt::format("time,x,y,down\n1.8,300,500,{}\n2,293,596,{}\n2.1,320,560,{}\n"
                               "2.6,440,430,{}\n3,330,600,{}\n",
                               down[0], down[1], down[2], down[3], down[4]));
    return run("trace --every 10 --drag r.csv").out;
  };
  const std::string held = played({"0", "1", "1", "1", "0"});
  EXPECT_TRUE(played({"", "True", "", "", "False"}) == held);
  // With no "up" anywhere, that is what an empty cell means.
  EXPECT_TRUE(played({"", "1", "1", "1", ""}) == held);
}

TEST_F(Drag, ARecordingInOtherUnitsGetsANotice) {
  for (const auto& [table, words] : std::vector<std::pair<std::string, std::string>>{
           {"time,x,y,down\n0,300,500,0\n50,300,500,0\n100,330,600,0\n", "time_ms"},
           {"time_ms,x,y,down\n48211.3,300,500,0\n48711.3,300,500,0\n", "running clock"},
           {"time,x,y,down\n1,1200,800,0\n2,1340,730,0\n", "screen pixels"}}) {
    write("r.csv", table);
    EXPECT_THAT(run("check --strict --drag r.csv").err,
                testing::ContainsRegex("notice: r.csv.*" + words));
  }
  write("r.csv", "time,x,y,down\n0,300,500,0\n4000,300,500,0\n");
  EXPECT_THAT(refused("check --drag r.csv"), HasSubstr("time_ms"));
  write("r.csv", "time,x,y,down\n2,300,500,0\n9,1300,500,0\n");
  EXPECT_THAT(run("check --drag r.csv").err, Not(HasSubstr("notice")));
}

TEST_F(Drag, RecordingErrorsNameTheRow) {
  const std::string header = "time,x,y,down\n";
  EXPECT_THAT(refusal(header + "2,1,1,0\n1,1,1,0\n", "p.csv"),
              HasSubstr("p.csv:3: time goes back"));
  EXPECT_THAT(refusal(header + "1,1,,0\n", "p.csv"), HasSubstr("p.csv:2: y must be"));
  EXPECT_THAT(refusal(header + "1,1,1,maybe\n", "p.csv"), HasSubstr("down must be"));
  EXPECT_THAT(refusal(header + "1,5,1,1,1\n", "p.csv"), HasSubstr("decimal comma"));
  EXPECT_THAT(refusal(header + "1,\"1,234\",1,0\n", "p.csv"), HasSubstr("could be 1.234 or 1234"));
  EXPECT_THAT(refusal(header + "1,\"1,1,0\n2,1,1,0\n", "p.csv"),
              HasSubstr("p.csv:2: a quote opens"));
  EXPECT_THAT(refusal("x,y,down\n1,1,0\n", "p.csv"), HasSubstr("no column is headed \"time\""));
  EXPECT_THAT(refusal(header + "1,1,1,\n2,2,2,\n", "p.csv"), HasSubstr("the down column is empty"));
  EXPECT_THAT(refusal("1,1,1,0\n", "p.csv"), HasSubstr("no header row"));
}

TEST_F(Drag, TheSavedAutomaticDragReplaysExactly) {
  for (const std::string scene :
       {"--seed 17", "--kind rope --duration 5", "--shape heart --loop --duration 3.3"}) {
    write("p.drag", run("check --script " + scene).out);
    EXPECT_EQ(
        run("trace --every 20 --drag p.drag " + scene.substr(0, scene.find("--duration"))).out,
        run("trace --every 20 " + scene).out)
        << scene;
  }
}

TEST_F(Drag, AShorterClipShowsTheStartOfTheSamePerformanceAndLetsGo) {
  const auto shorter = trace("--seed 5 --duration 4 --every 6");
  const auto longer = trace("--seed 5 --duration 12 --every 6");
  std::size_t same = 0;
  while (same < shorter.size() && shorter[same] == longer[same]) ++same;
  EXPECT_GT(same, 20);
  EXPECT_TRUE(std::any_of(shorter.begin(), shorter.end(),
                          [](const Json& line) { return !line["held"].is_null(); }));
  EXPECT_TRUE(shorter[shorter.size() - 5]["held"].is_null());
}

class Loop : public Drag {};

TEST_F(Loop, APathThatCannotLoopIsRefused) {
  write("p.drag", "grab thread 1 tip\nwait 1s\n");
  EXPECT_THAT(refused("render --loop --drag p.drag"),
              HasSubstr("p.drag:1: the path cannot loop: it ends still holding"));
  write("p.csv", "time,x,y,down\n0,1,1,0\n5,2,2,0\n");
  EXPECT_THAT(refused("render --loop --drag p.csv --duration 4"),
              HasSubstr("lasts 5.00 s and the clip 4.00 s"));
}

TEST_F(Loop, TheLastFrameLeadsIntoTheFirstByAnOrdinaryStep) {
  run("render --loop --duration 4 --fps 30 --size 160x200 -o f/");
  const std::vector<Picture> frames = decode("f/%05d.png");
  ASSERT_EQ(frames.size(), 120);
  const double seam = psnr(frames[119], frames[0]);
  EXPECT_NEAR(seam, (psnr(frames[118], frames[119]) + psnr(frames[0], frames[1])) / 2, 1.5);
  EXPECT_LT(seam, 60);
  EXPECT_LT(psnr(frames[0], frames[45]), seam - 3);
}

TEST_F(Loop, EachRoundOpensWithTheScenesStiffness) {
  write("p.drag", "wait 3s\nstiffness 1\nwait 1s\n");
  const auto length_before_the_change = [&](const std::string& flag) {
    return thread_length(trace("--drag p.drag --every 170 " + flag).at(1)["threads"][0]);
  };
  EXPECT_NEAR(length_before_the_change("--loop"), length_before_the_change("--pose settled"), 60);
}

TEST_F(Loop, ACursorThatWouldJumpFadesOutAtTheSeam) {
  write("p.csv", "time,x,y,down\n0,20,300,0\n2,460,300,0\n");
  const std::string scene = "--loop --drag p.csv --duration 2 --size 320x400 ";
  EXPECT_EQ(still(scene + "--at 0"), still(scene + "--at 0 --cursor none"));
  EXPECT_NE(still(scene + "--at 0.3"), still(scene + "--at 0.3 --cursor none"));
}

}  // namespace
}  // namespace letterstrings::test
