/// What the templates promise, and the commands that let them say it.
#include <numeric>

#include "support/colors.h"
#include "support/pages.h"
#include "text/passages.h"

namespace letterstrings::test {
namespace {

using testing::ElementsAre;

class Films : public Planning {
 protected:
  /// Writes a scene with these vars, and returns its name.
  std::string with_vars(const std::string& vars) {
    write("vars.toml", "[vars]\n" + vars);
    return "vars.toml";
  }

  std::vector<std::string> captions_of(const std::string& lines, const Keys& keys = {}) {
    std::vector<std::string> titles;
    for (const CaptionText& text :
         brief(script(lines) + keys,
               with_vars("who = 'Ada'\nnote = 'Hi, Ada'\nitem = ['a', 'b', 'c']"))
             .synopsis.captions)
      titles.push_back(text.title.text);
    return titles;
  }

  std::string three_items() {
    return with_vars(
        "release = '3.0'\nname = 'Jelly'\nitem = ['Dark mode for the dashboard', 'Offline sync on "
        "every device', 'Builds are twice as fast']");
  }

  /// Each template, with all that it needs.
  std::vector<std::pair<Keys, std::string>> every_template() {
    write("names.txt", "Ada\nGrace\nKatherine Johnson\n");
    return {{{"template=release", "shape.name=star"}, "release = '2'\nitem = ['One', 'Two']"},
            {{"template=announcement"}, "title = 'Hi'\nitem = ['One']"},
            {{"template=announcement", "shape.name=star"}, "title = 'Hi'\nitem = ['One']"},
            {{"template=milestone", "shape.name=star"}, "count = '10,000'"},
            {{"template=thanks", "text.words=names.txt", "text.spotlight=Ada"}, ""},
            {{"template=sting", "shape.name=star"}, ""},
            {{"template=partners", "shape.name=star", "shape.beside=shape:heart"}, ""},
            {{"template=countdown", "shape.name=star"}, ""},
            {{"template=quote",
              "text.content=Well begun is half done, said somebody; and he may well have been "
              "right about that."},
             ""}};
  }

  /// In grey at 36 by 36, five times a second.
  static std::vector<std::vector<double>> glimpses(const Plan& planned, Span span) {
    std::vector<int> ticks;
    for (int tick = span.start; tick <= span.end; tick += 12) ticks.push_back(tick);
    std::vector<std::vector<double>> film;
    for (const Picture& frame : frames_at(planned, ticks)) {
      const Vec2 cell{frame.width / 36.0, frame.height / 36.0};
      std::vector<double>& greys = film.emplace_back();
      for (int y = 0; y < 36; ++y) {
        for (int x = 0; x < 36; ++x)
          greys.push_back(luma(mean_in(frame, Rect::at({x * cell.x, y * cell.y}, cell))));
      }
    }
    return film;
  }

  static double correlation(std::vector<double> a, std::vector<double> b) {
    for (std::vector<double>* values : {&a, &b}) {
      const double mean = std::reduce(values->begin(), values->end()) / double(values->size());
      for (double& value : *values) value -= mean;
    }
    const auto dot = [](const auto& x, const auto& y) {
      return std::inner_product(x.begin(), x.end(), y.begin(), 0.0);
    };
    return dot(a, b) / std::sqrt(dot(a, a) * dot(b, b));
  }
};

TEST_F(Films, SeedsInARowTakeEveryBranchOfAChoice) {
  const std::string lines = "choose\ncaption \"a\"\nor\ncaption \"b\"\nor\nor\ncaption \"d\"\nend";
  std::multiset<std::string> taken;
  for (int seed = 7; seed < 11; ++seed)
    taken.insert(joined(captions_of(lines, {fmt::format("seed={}", seed)}), ""));
  EXPECT_THAT(taken, ElementsAre("", "a", "b", "d"));
}

TEST_F(Films, AConditionAsksAboutAVarTheSceneOrItsLoop) {
  for (const auto& [condition, keys, holds] :
       std::vector<std::tuple<std::string, Keys, bool>>{{"who", {}, true},
                                                        {"no who", {}, false},
                                                        {"who in note", {}, true},
                                                        {"note in who", {}, false},
                                                        {"threads", {}, true},
                                                        {"threads", {"threads.count=0"}, false},
                                                        {"loop", {}, false},
                                                        {"loop", {"loop=true"}, true},
                                                        {"first", {}, false}})
    EXPECT_THAT(
        captions_of("if " + condition + "\ncaption \"yes\"\nelse\ncaption \"no\"\nend", keys),
        ElementsAre(holds ? "yes" : "no"))
        << condition;
  EXPECT_THAT(captions_of("for each item\nif first\ncaption \"<{item}\"\nend\nif last\ncaption "
                          "\"{item}>\"\nend\nend"),
              ElementsAre("<a", "c>"));
}

TEST_F(Films, MistakesInTheseCommandsAreNamed) {
  for (const auto& [lines, message] : std::vector<std::pair<std::string, std::string>>{
           {"or", "p.drag:1:1: \"or\" has no \"choose\""},
           {"choose\nelse\nend", "\"else\" has no \"if\""},
           {"if a\nelse\nelse\nend", "p.drag:3:1: \"else\""},
           {"choose", "\"choose\" has no \"end\""},
           {"fit", "fit to duration"},
           {"cards with knit", "cards with enter"},
           {"draw in beside", "--beside"}})
    EXPECT_THAT(refusal(script(lines)), HasSubstr(message));
}

TEST(Passages, EndWhereSentencesAndClausesDo) {
  EXPECT_THAT(in_shots("Well begun is half done."), ElementsAre("Well begun is half done."));
  EXPECT_THAT(in_shots("Programs must be written for people to read, and only incidentally for "
                       "machines to execute."),
              ElementsAre("Programs must be written for people to read,",
                          "and only incidentally for machines to execute."));
  std::string speech;
  while (speech.size() < 1990) speech += "and so on ";
  EXPECT_LE(in_shots(speech).size(), 14);
  EXPECT_EQ(joined(in_shots(speech), " "), trimmed(speech));
}

TEST_F(Films, CardsAreDealtAtMostTwoKindsOfEntrance) {
  const auto entrances = [&](const std::string& board) {
    write("a.md", board);
    std::vector<CardEntrance> all;
    const Plan planned = plan(script("cards with enter drop, knit") + Keys{"story.board=a.md"});
    for (const CardCue& cue : planned.scene->timeline.cards) all.push_back(cue.card.entrance);
    return all;
  };
  using enum CardEntrance;
  EXPECT_THAT(entrances("## A\n## B\n## C\n"), ElementsAre(kDrop, kKnit, kDrop));
  EXPECT_THAT(entrances("## A\n## B\n<!-- with enter drop -->\n"), ElementsAre(kDrop, kDrop));
  EXPECT_THAT(entrances("## A\n<!-- with enter rise -->\n## B\n## C\n"),
              ElementsAre(kRise, kDrop, kDrop));
}

TEST_F(Films, ALongItemsTopicIsItsCardsHeading) {
  for (const auto& [item, heading] : std::vector<std::pair<std::string, std::string>>{
           {"Live traffic: every request, as it happens", "Live traffic"},
           {"Live traffic: on", "Live traffic: on"},
           {"Pipelines no longer stall after a retry",
            "Pipelines no longer stall after a retry"}}) {
    write("notes.md", "## 1.0\n### Added\n- " + item);
    EXPECT_EQ(brief({"template=release", "shape.name=star", "changelog=notes.md"})
                  .synopsis.cards.at(0)
                  .heading.text,
              heading);
  }
}

TEST_F(Films, EachOpensOnAPictureEndsOnTheCaptionAndFitsAnyDuration) {
  for (const auto& [keys, vars] : every_template()) {
    for (const std::string duration : {"auto", "3", "40"}) {
      SCOPED_TRACE(keys.front() + ' ' + duration);
      const Plan planned = plan(keys + Keys{"duration=" + duration, "caption.text=Mine",
                                            "caption.subtitle=Too", "output.size=216x270"},
                                with_vars(vars));
      EXPECT_THAT(warnings(), testing::Conditional(
                                  duration == "3",
                                  HasSubstr("too short to read all that the clip says; it needs"),
                                  Not(HasSubstr("short"))));
      EXPECT_THAT(warnings(),
                  Not(testing::AnyOf(HasSubstr("cuts the path"), HasSubstr("never shown"))));
      const Timeline& timeline = planned.scene->timeline;
      EXPECT_FALSE(timeline.starts_empty);
      EXPECT_GT(timeline.end, planned.ticks - 60);
      const CaptionText& last = timeline.captions.texts.at(timeline.captions.changes.back().text);
      EXPECT_THAT(last.title.text, testing::StartsWith("Mine"));
      EXPECT_THAT(last.subtitle.text, HasSubstr("Too"));
      EXPECT_EQ(timeline.revealed.back().at(planned.ticks - 1), 1);
    }
  }
}

TEST_F(Films, ANameThatIsTheShapeIsNotSaidAgainBesideIt) {
  for (const std::string name : {"release", "milestone", "sting"}) {
    SCOPED_TRACE(name);
    const Plan planned =
        plan({"template=" + name, "shape.text=Jelly", "loop=true"},
             with_vars("name = 'Jelly'\nrelease = '3.0'\ncount = '9'\nitem = ['Tabs']"));
    for (const CaptionText& text : planned.scene->timeline.captions.texts)
      EXPECT_THAT(text.title.text, Not(HasSubstr("Jelly")));
    EXPECT_FALSE(planned.spec.header_shape);
  }
}

TEST_F(Films, TheHeaderWaitsForTheTitleToLeaveAndNoTitleOpensOnACard) {
  const Plan titled = plan({"template=announcement"}, with_vars("title = 'Hi'\nitem = ['One']"));
  const int crumbled = titled.scene->timeline.effects.front().span.end;
  EXPECT_THAT(words_at(titled, crumbled), testing::IsEmpty());
  EXPECT_THAT(words_at(titled, crumbled + 60), testing::SizeIs(1));
  EXPECT_TRUE(
      plan({"template=announcement"}, with_vars("item = ['One']")).scene->timeline.opens_on_card);
}

TEST_F(Films, TheTimeThatAWarningAsksForIsEnoughAndNoCardIsLeftOut) {
  const Keys release = {"template=release", "shape.name=star"};
  EXPECT_EQ(plan(release + Keys{"duration=5"}, three_items()).scene->timeline.cards.size(), 3);
  const std::string needed = split(warnings().substr(warnings().find("needs ")), " ").at(1);
  EXPECT_LT(std::stod(needed), plan(release, three_items()).seconds);
  plan(release + Keys{"duration=" + needed}, three_items());
  EXPECT_EQ(warnings(), "");
}

TEST_F(Films, EachLoopsAndDoesWithoutThreads) {
  for (const auto& [keys, vars] : every_template()) {
    SCOPED_TRACE(keys.front());
    EXPECT_GT(plan(keys + Keys{"loop=true"}, with_vars(vars)).scene->loop_ticks, 0);
    const Brief bare = brief(keys + Keys{"threads.count=0"}, with_vars(vars));
    for (const ListedCue& cue : list_cues(bare.synopsis.cues, *bare.script))
      EXPECT_THAT(cue.text, Not(HasSubstr("grab")));
  }
}

TEST_F(Films, TheSpotlitNameIsWholeInAShortList) {
  write("names.txt", "Ada\nKatherine Goble Johnson\n");
  const Plan planned = plan({"template=thanks", "text.words=names.txt",
                             "text.spotlight=Katherine Goble Johnson", "output.size=9:16"});
  const Figure& figure = planned.scene->figures.front();
  const auto aim = std::ranges::find(planned.scene->timeline.camera.rbegin(),
                                     planned.scene->timeline.camera.rend(), CameraMove::To::kAim,
                                     &CameraMove::to);
  const Camera camera = planned.view.camera.at(aim->span.end);
  const Rect box = figure.entries[figure.spotlit].box;
  EXPECT_GT(camera.to_pixels(box.corner()).x, 0);
  EXPECT_LT(camera.to_pixels({box.right, 0}).x, planned.size.width);
}

TEST_F(Films, TheTourOfTheNamesDoesNotLookPastTheShape) {
  std::string names;
  for (int i = 0; i < 55; ++i) names += fmt::format("Person No{}\n", i);
  write("names.txt", names);
  for (int seed = 1; seed <= 4; ++seed) {
    const Plan planned = plan({"template=thanks", "text.words=names.txt", "output.size=216x270",
                               fmt::format("seed={}", seed)});
    const Rect& shape = planned.scene->figures.front().subject;
    for (const CameraMove& move : planned.scene->timeline.camera) {
      if (move.to != CameraMove::To::kAim) continue;
      const Camera camera = planned.view.camera.at(move.span.end);
      EXPECT_LT(camera.to_pixels({shape.left, 0}).x, 0.2 * planned.size.width) << seed;
      EXPECT_GT(camera.to_pixels({shape.right, 0}).x, 0.8 * planned.size.width) << seed;
    }
  }
}

TEST_F(Films, YarnFromTheFirstLogoMakesTheSecond) {
  const std::vector<Pose> all =
      poses(script("start on first with beside none\ndraw in beside in 2s\nlinger 0.1s") +
            Keys{"shape.name=star", "shape.beside=shape:heart"});
  const Plan planned = plan(Keys{"drag=p.drag", "shape.name=star", "shape.beside=shape:heart"});
  const Figure& pair = planned.scene->figures.back();
  for (const int cell : pair.cells.each()) {
    const auto sets_out =
        std::ranges::find_if(all, [&](const Pose& pose) { return !pose.state_of(cell).hidden(); });
    ASSERT_NE(sets_out, all.end());
    if (pair.artwork->second.contains(planned.scene->marks[cell].home)) {
      EXPECT_FALSE(pair.artwork->second.contains(sets_out->marks[cell]));
    }
    EXPECT_TRUE(all.back().state_of(cell).attached());
  }
}

TEST_F(Films, AReleaseKeepsChangingAndSixSeedsDiffer) {
  const auto release = [&](int seed) {
    return plan({"template=release", "shape.name=heart", "output.size=72x108",
                 fmt::format("seed={}", seed)},
                three_items());
  };
  const Plan first = release(1);
  const auto film = glimpses(first, {0, first.ticks});
  for (std::size_t from = 0, to = 0; from < film.size(); to = ++from) {
    while (to + 1 < film.size() && correlation(film[from], film[to + 1]) > 0.7) ++to;
    EXPECT_LE(double(to - from) / 5, 5.5) << from;
  }
  std::vector<std::vector<double>> openings(6);
  std::vector<double> likenesses;
  for (int seed = 0; seed < 6; ++seed) {
    for (const std::vector<double>& frame : glimpses(release(seed + 1), {30, 240}))
      openings[seed].insert(openings[seed].end(), frame.begin(), frame.end());
    for (int other = 0; other < seed; ++other)
      likenesses.push_back(correlation(openings[seed], openings[other]));
  }
  std::ranges::sort(likenesses);
  EXPECT_LT(likenesses[likenesses.size() / 2], 0.7);
}

}  // namespace
}  // namespace letterstrings::test
