#include "support/traces.h"

namespace letterstrings::test {
namespace {

class Drag : public Workspace {
 protected:
  std::vector<Json> play(const std::string& script, const std::string& arguments = "") {
    write("p.drag", script);
    return trace("--drag p.drag --pose settled " + arguments);
  }
};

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

TEST_F(Drag, ARecordedPressTakesItsOwnThreadAndTheDragMovesWithIt) {
  const Json before = play("wait 1s").at(30);
  const Vec2 at = node(before, 4, 12);
  const auto last_of = [&](int thread) { return before["threads"][thread - 1].size() - 1; };
  const auto count = static_cast<int>(before["threads"].size());
  for (const auto& [cells, thread, number] :
       std::vector<std::tuple<std::string, int, int>>{{",,", 4, 12},
                                                      {"4,15,", 4, 15},
                                                      {"1,3,", 1, 3},
                                                      {"4,900,", 4, last_of(4)},
                                                      {"900,3,", count, 3},
                                                      {"2,3,1", 2, last_of(2)},
                                                      {"2,3,0.001", 2, 1}}) {
    SCOPED_TRACE(cells);
    write("r.csv", fmt::format("time,x,y,down,held_thread,held_node,held_share\n0.5,{0},{1},1,{3}\n"
                               "1,{2},{1},1,{3}\n",
                               at.x, at.y, at.x + 30, cells));
    const std::vector<Json> ticks = play("play \"r.csv\"\nwait 1s");
    EXPECT_EQ(ticks.at(31)["held"], (Json{{"thread", thread}, {"node", number}}));
    const Vec2 taken = node(ticks.at(30), thread, number);
    const Vec2 from = distance(taken, at) < 24 ? at : taken;
    EXPECT_LT(
        distance({ticks.at(60)["pointer"]["x"], ticks.at(60)["pointer"]["y"]}, from + Vec2{30, 0}),
        0.01);
  }
}

TEST_F(Drag, APlayedPressThatMissesNamesTheRecordingAndItsLine) {
  write("takes/r.csv", "time,x,y,down\n0,5,5,0\n0.5,5,5,1\n1,5,5,0\n");
  write("p.drag", "play \"takes/r.csv\"\n");
  EXPECT_THAT(run("check --drag p.drag").err, HasSubstr("takes/r.csv:3: the press at (5, 5)"));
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
