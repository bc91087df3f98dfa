/// What a script's captions, colours and reveals come to.
#include "settings/scene_writer.h"
#include "support/planning.h"

namespace letterstrings::test {
namespace {

class Directions : public Planning {
 protected:
  /// A small heart under a script.
  Keys heart(const std::string& lines) {
    return script(lines) + Keys{"shape.name=heart", "output.size=120x150"};
  }
};

TEST_F(Directions, WhateverTakesOrCutsAThreadEndsAReveal) {
  write("take.csv", "time,x,y,down\n0,240,420,0\n0.2,240,420,1\n0.4,240,420,0\n");
  for (const std::string action :
       {"grab thread 2 tip\nrelease", "move to 240 420\npress\nrelease", "play \"take.csv\"",
        "improvise 3s", "cut thread 2", "cut through 0 420, 500 420"}) {
    const Keys keys = heart("reveal\nwait 0.5s\n" + action + "\nlinger 1s");
    const Plan made = plan(keys);
    EXPECT_EQ(made.view.washes[0].revealed.at(60), 1) << action;
    EXPECT_EQ(made.view.washes[0].revealed.at(made.ticks), 0) << action;
    EXPECT_EQ(refusal(keys + Keys{"loop=true"}) == "accepted", !action.starts_with("cut"))
        << action;
  }
  EXPECT_THAT(refusal(heart("grab thread 2 tip\nrelease\nreveal") + Keys{"loop=true"}),
              HasSubstr("p.drag:3: the clip cannot loop"));
}

TEST_F(Directions, TheLaterWordAboutAShapesInkWins) {
  const std::string blue_star = "morph shape star with ink blue\n";
  for (const auto& [lines, ink] : std::vector<std::pair<std::string, std::string>>{
           {blue_star + "set ink #ff0000", "#ff0000"},
           {blue_star + "set ink lime\nset ink #ff0000", "#ff0000"},
           {blue_star + "set theme poster", "#17130a"},
           {blue_star + "set background white", "#0000ff"},
           {"set theme night\n" + blue_star, "#0000ff"},
           {"set ink lime\n" + blue_star, "#0000ff"},
           {"set ink lime\nmorph shape star with ink red", "#ff0000"},
           {"set ink lime\nmorph shape star", "#00ff00"}}) {
    const Plan made = plan(heart(lines) + Keys{"look.ink=#ff0000"});
    const LookShares shares = made.view.look_shares.at(made.ticks);
    const Look& look = made.view.looks[std::ranges::max_element(shares.of) - shares.of.begin()];
    EXPECT_EQ(to_hex(look.marks[made.scene->figures[1].cells.first]), ink) << lines;
  }
}

TEST_F(Directions, AnInkIsJudgedOnTheBackgroundThatItAppearsOn) {
  for (const auto& [lines, is_faint] :
       {std::pair{"set background 0b0e14\nmorph shape star with ink white", false},
        {"wait 1s\nmeanwhile set background navy in 1s\nmorph shape star with ink white", false},
        {"morph shape star with ink black\nmorph shape circle with ink red\nset background black",
         false},
        {"morph shape star with ink white\nwait 1s\nset background navy", true},
        {"morph shape star with ink navy\nwait 1s\nset background navy in 1s", true}}) {
    plan(heart(lines));
    EXPECT_EQ(warnings().find("too alike") != std::string::npos, is_faint) << lines;
  }
}

TEST_F(Directions, AResolvedSceneKeepsColoursThatChange) {
  write(
      "logo.svg",
      R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M1 1h7v7H1z" fill="#07c"/></svg>)");
  for (const auto& [lines, first] :
       {std::pair{"morph file \"logo.svg\" with ink red", "shape.name=heart"},
        {"set ink red", "shape.file=logo.svg"},
        {"morph file \"logo.svg\"", "shape.name=blob"},
        {"caption \"Hi\"\nset background black", "shape.name=heart"}}) {
    const Keys keys = script(lines) + Keys{first, "output.size=120x150"};
    const Plan made = plan(keys);
    write("kept.toml", resolved(keys, made));
    EXPECT_EQ(frame_at(plan({}, "kept.toml"), 2), frame_at(made, 2)) << lines;
  }
}

TEST_F(Directions, OneInTheLastMomentsOfALoopGetsAWarning) {
  for (const auto& [line, is_lost] : {std::pair{"caption \"Late\"", true},
                                      {"caption none", true},
                                      {"camera zoom 2 in 0.1s", true},
                                      {"set ink blue", true},
                                      {"set wind 1", true},
                                      {"caption \"First\"", false},
                                      {"camera back in 0.1s", false},
                                      {"set ink red", false}}) {
    for (const std::string moment : {"2.3s", "2.5s"}) {
      plan(heart(fmt::format("caption \"First\"\nset ink red\nat {}\n{}", moment, line)) +
           Keys{"loop=true", "duration=3"});
      EXPECT_EQ(warnings().starts_with("p.drag:4: this starts in the loop's last 0.7 s"),
                is_lost && moment == "2.5s")
          << line << moment << warnings();
    }
  }
}

}  // namespace
}  // namespace letterstrings::test
