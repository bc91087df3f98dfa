#include "support/colors.h"
#include "support/traces.h"

namespace letterstrings::test {
namespace {

const std::string kDirected = "--drag p.drag --shape heart --size 240x300 ";

class Directing : public Workspace {
 protected:
  void script(const std::string& lines) { write("p.drag", lines); }
  std::string refusal(const std::string& lines, const std::string& arguments = "") {
    script(lines);
    return refused("check " + kDirected + arguments);
  }
  Picture at(double seconds, const std::string& arguments = "") {
    return still(fmt::format("{} --at {} {}", kDirected, seconds, arguments));
  }
};

TEST_F(Directing, AChangeOfCaptionMovesNoPixelOfTheShape) {
  script(
      "caption \"One\"\nwait 1s\ncaption \"A much longer one, on two lines\" \"And more\"\nlinger "
      "1s");
  const std::string calm =
      "--set physics.breeze=0 --set cells.wobble=0 --threads 0 --ink red --set caption.color=blue "
      "--set caption.position=top";
  const Picture before = at(0.5, calm);
  const int top = static_cast<int>(box_of_color(before, {255, 0, 0, 255}, 110).top) - 2;
  ASSERT_GT(top, 30);
  for (const double seconds : {1.1, 1.4, 2.0}) {
    const Picture after = at(seconds, calm);
    const std::size_t skipped = std::size_t{4} * before.width * top;
    EXPECT_TRUE(after.rgba.substr(skipped) == before.rgba.substr(skipped)) << seconds;
    EXPECT_NE(after, before);
  }
}

TEST_F(Directing, AStillEqualsTheClipInTheMiddleOfEveryTransition) {
  script(
      "caption \"One\"\nwait 0.25s\ncaption \"Two\"\nwait 0.5s\ncamera to thread 2 zoom 3 in 0.5s\n"
      "meanwhile set ink gold in 1s\nset theme night in 0.5s\nset wash 0.9 in 0.5s\n"
      "set gravity -0.2 in 0.5s\nset cells.wobble 9 in 0.5s\ncamera back in 0.5s\nreveal in "
      "0.5s\nlinger 0.25");
  run("render " + kDirected + "--fps 4 --jobs 2 -o f/%02d.png");
  const std::vector<Picture> frames = decode("f/%02d.png");
  ASSERT_EQ(frames.size(), 18);
  for (int frame = 2; frame < 18; frame += 2) {
    EXPECT_EQ(at(frame / 4.0), frames[frame]) << frame;
    EXPECT_NE(frames[frame], frames[frame - 1]);
  }
}

TEST_F(Directing, AThemeThatIsSetLooksAsIfTheSceneHadIt) {
  script("set theme sunset in 0.5s\nlinger 1s");
  const Picture changed = at(1);
  script("wait 1.5s");
  EXPECT_EQ(changed, at(1, "--theme sunset"));
}

TEST_F(Directing, AFadeKeepsItsColoursInAGifAndDoesNotBand) {
  script("wait 0.5s\nset theme poster in 1s\nwait 0.2s\nset theme sunset in 1s\nlinger 0.3s");
  for (const char* output : {"f/%02d.png", "a.gif", "a.mp4"})
    run(fmt::format("render {} --theme night --fps 10 -o {}", kDirected, output));
  const std::vector<Picture> exact = decode("f/%02d.png");
  const std::vector<Picture> gif = decode("a.gif");
  const std::vector<Picture> mp4 = decode("a.mp4");
  ASSERT_EQ(gif.size(), exact.size());
  for (const std::size_t frame : {0, 10, 16, 22, 29}) {
    EXPECT_LE(levels_apart(gif[frame].at(3, 3), exact[frame].at(3, 3)), 10) << frame;
    // A band's edge is a step in the mean of a row.
    const auto mean = [&](int y) {
      double sum = 0;
      for (int x = 0; x < 8; ++x) sum += luma(mp4[frame].at(x, y)) / 8;
      return sum;
    };
    for (int y = 1; y < 300; ++y)
      ASSERT_LT(std::abs(mean(y) - mean(y - 1)), 2.5) << frame << ' ' << y;
  }
}

TEST_F(Directing, TheCameraZoomsFromTheFittedView) {
  script("wait 0.5s\ncamera zoom 0.5 in 0.5s\nwait 0.5s\ncamera back\nlinger 0.5");
  const double fitted = ink_box(at(0.25, "--threads 0")).width();
  EXPECT_NEAR(ink_box(at(1.25, "--threads 0")).width(), fitted / 2, 3);
  EXPECT_NEAR(ink_box(at(2.5, "--threads 0")).width(), fitted, 1);
}

TEST_F(Directing, WindBlowsFromItsMomentOn) {
  script("wait 1s\nset physics.wind 0.55\nlinger 8s");
  const auto lines = trace(kDirected + "--every 60 --set physics.breeze=0");
  const auto hang = [&](const Json& line) { return node(line, 1, -1) - node(line, 1, 0); };
  EXPECT_NEAR(hang(lines[0]).x, 0, 0.01);
  EXPECT_NEAR(hang(lines.back()).x / hang(lines.back()).y, 1, 0.1);  // As strong as gravity.
}

TEST_F(Directing, RevealLeavesTheArtworkAlone) {
  script("reveal\nlinger 0.5");
  const Picture card = at(1, "--ink '#204080'");
  const Rect box = ink_box(card);
  const Vec2 middle = box.centre();
  for (const Pixel& pixel :
       pixels_in(card, {middle.x - 20, middle.y - 10, middle.x + 20, middle.y + 20}))
    ASSERT_EQ(pixel, (Pixel{0x20, 0x40, 0x80, 255}));
  EXPECT_LT(box.height(), 1.1 * box.width());  // No threads.
}

TEST_F(Directing, AGrabAfterARevealHasItsThreadInView) {
  script("reveal\ngrab thread 2 tip");
  EXPECT_EQ(run("check --quiet --drag p.drag --shape heart").err, "");
}

TEST_F(Directing, ImprovisingPlaysWithTheShapeThatIsThereAndEndsOnTime) {
  script("morph text \"Hi\" in 1s\nimprovise 4s\ngrab thread 1 tip in 1s\nlinger 0");
  const auto lines = trace(kDirected + "--every 10");
  ASSERT_EQ(lines.size(), 37);
  EXPECT_TRUE(
      std::any_of(&lines[6], &lines[30], [](const Json& line) { return !line["held"].is_null(); }));
  EXPECT_TRUE(lines[35]["held"].is_null());
  EXPECT_EQ(lines[36]["held"]["thread"], 1);
}

TEST_F(Directing, ARecordingPlaysFromItsPlaceAndCountsAsAnInput) {
  write("take.csv", "time,x,y,down\n0,100,100,0\n1,200,100,0\n");
  script("wait 1s\nplay \"take.csv\"\nmove by 0 50 in 0.5s\nlinger 0");
  const auto lines = trace(kDirected + "--every 30");
  EXPECT_TRUE(lines[1]["pointer"].is_null());
  EXPECT_EQ(pointer(lines[3]), (Vec2{150, 100}));
  EXPECT_EQ(pointer(lines[5]), (Vec2{200, 150}));
  const std::string batch =
      "batch " + kDirected + "--seeds 1 --fps 2 -o 'out/{seed}.mp4' --resume --json";
  run(batch);
  write("take.csv", "time,x,y,down\n0,100,100,0\n1,300,100,0\n");
  EXPECT_EQ(Json::parse(run(batch).out).at("kept"), 0);
}

TEST_F(Directing, AThreadIsNamedByItsPhrase) {
  const std::string phrases = R"(--set 'threads.phrases=["first one", "Second one", "third"]')";
  script("grab thread \"second one\" tip\nlinger 0");
  const auto lines = trace(kDirected + phrases);
  const int thread = lines.back()["held"]["thread"];
  EXPECT_EQ(spelled(lines.front()["letters"]["threads"][thread - 1]), "Second one");
  EXPECT_THAT(refusal("grab thread \"fourth\" tip", phrases),
              HasSubstr("p.drag:1:13: no thread says"));
}

TEST_F(Directing, ALoopEasesEverythingBackBeforeItsSeam) {
  script("caption \"One\"\nwait 0.5s\ncaption \"Two\"\nset theme night\ncamera zoom 2\nlinger 2s");
  run("render " + kDirected + "--loop --duration 4 --fps 30 -o f/%03d.png");
  const std::vector<Picture> frames = decode("f/%03d.png");
  EXPECT_GT(psnr(frames.back(), frames.front()), 28);
  EXPECT_LT(psnr(frames[60], frames.front()), 8);
}

TEST_F(Directing, ACellInACaptionStaysText) {
  script("caption \"{name}\"\nlinger 1s");
  write("rows.csv", "name\n\"A\"\" # {seed}\nreset\"\n");
  const std::string batch =
      "batch " + kDirected + "--table rows.csv --fps 1 -o 'row{row}.gif' --resume --json";
  run(batch);
  write("q.drag", "caption \"A\\\" # {{seed}\\nreset\"\nlinger 1s");
  run("render --drag q.drag --shape heart --size 240x300 --fps 1 -o typed.gif");
  EXPECT_EQ(decode("row1.gif"), decode("typed.gif"));
}

TEST_F(Directing, AnAutomaticStoryHasItsCaptionsAndEndCard) {
  const std::string scene = "--shape heart --size 240x300 ";
  const std::string story =
      R"(--then Hi --set 'story.captions=["Soon", "Now {{x}"]' --set story.reveal=true )";
  const std::string printed = run("check --script " + scene + story).out;
  EXPECT_THAT(printed, testing::ContainsRegex("caption \"Soon\".*caption \"Now.*knit.*reveal"));
  write("p.drag", printed);
  for (const char* moment : {"--at 0", "--at 3.6", "--at 6.9"})
    EXPECT_EQ(still(scene + story + moment), still(scene + "--drag p.drag " + moment)) << moment;
}

TEST_F(Directing, TheCueSheetHasEachCommandAtItsStart) {
  script("tempo 120\n\nwait 3 beats\nmeanwhile crumble\nat 4s\ncaption \"Hi\"");
  EXPECT_EQ(run("check --cues " + kDirected).out,
            "   start   line  command\n"
            "   0.000      1  tempo 120\n"
            "   0.000      3  wait 3 beats\n"
            "   1.500      4  meanwhile crumble\n"
            "   1.500      5  at 4s\n"
            "   4.000      6  caption \"Hi\"\n");
  EXPECT_THAT(run("check --cues --then Hi").out, HasSubstr("knit text \"Hi\""));
}

TEST_F(Directing, AnEarlyStillOfALongStoryIsThatFrameOfTheClip) {
  const std::string story = " --shape star --then Hi --duration 40 --fps 2 --size 160x200 ";
  run("render -o f/" + story);
  for (const int frame : {3, 29, 50})
    EXPECT_EQ(still(fmt::format("{}--at {}", story, frame / 2.0)),
              decode(fmt::format("f/{:05}.png", frame)).front())
        << frame;
}

TEST_F(Directing, ACaptionCutsOrArrivesOnItsBeat) {
  const auto at = [&](const std::string& lines, const std::string& time) {
    write("c.drag", "tempo 60\ncaption \"One\"\n" + lines + "\n");
    return still("--size 200x250 --view 9000,0,200,250 --drag c.drag --at " + time);
  };
  const std::string cut = "at beat 3\ncaption \"Two\" in 0s";
  const Picture one = at(cut, "1");
  const Picture two = at(cut, "3");
  ASSERT_NE(one, two);
  EXPECT_EQ(at(cut, "1.98"), one);
  EXPECT_EQ(at(cut, "2"), two);
  const std::string slow = "at beat 2\nmeanwhile caption \"Two\" until beat 3";
  EXPECT_NE(at(slow, "1.8"), two);
  EXPECT_EQ(at(slow, "2"), two);
}

TEST_F(Directing, AShortImprovisationMovesOrSaysWhyNot) {
  write("i.drag", "improvise 1.8s\nlinger 0\n");
  for (int seed = 1; seed <= 6; ++seed) {
    const std::vector<Json> ticks =
        trace(fmt::format("--strict --shape heart --drag i.drag --every 10 --seed {}", seed));
    EXPECT_TRUE(std::ranges::any_of(ticks, [](const Json& tick) {
      return !tick["pointer"].is_null();
    })) << seed;
  }
  write("i.drag", "improvise 0.5s\n");
  EXPECT_THAT(run("check --drag i.drag").err, HasSubstr("warning: i.drag:1:1: no gesture fits"));
}

TEST_F(Directing, ABackslashInACellStartsNoLine) {
  write("rows.csv", "name,left,right\nC:\\new,C:\\,new\n");
  const auto row = [&](const std::string& form, const std::string& text) {
    script(fmt::format("morph text \"{0}\" in 0.1s with label \"{0}\"\nlinger 4s", text));
    run("batch --table rows.csv --size 160x200 --at 3.9 -o row.png " +
        fmt::format(fmt::runtime(form), quote(text)));
    return decode("row.png").front();
  };
  for (const std::string form :
       {"--caption {}", "--subtitle {}", "--shape-text {}", "--label {}",
        "--then text:{} --duration 4", "--story morph --set story.captions={}", "--drag p.drag"}) {
    const Picture whole = row(form, "{name}");
    EXPECT_NE(whole, row(form, "C:\\new")) << form;
    EXPECT_EQ(whole, row(form, "{left}{right}")) << form;
  }
}

}  // namespace
}  // namespace letterstrings::test
