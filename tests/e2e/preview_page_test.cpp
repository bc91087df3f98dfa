#include "support/colors.h"
#include "support/page.h"

namespace letterstrings::test {
namespace {

TEST_F(PreviewPage, ScrubsStepsAndFollowsAnEditAtTheSameMoment) {
  start("s.toml");
  open();
  until("+$('scrubber').value > 5");
  click("scrubber");
  const int frame = js("return +$('scrubber').value");
  EXPECT_NEAR(frame, 240, 2);
  key("ArrowRight");
  until(fmt::format("shows() == '0 {} false'", frame + 1));
  const std::string moment = fmt::format("s.toml --at {}", (frame + 1) / 60.0);
  EXPECT_EQ(shown(), still(moment));

  write("s.toml", kPageScene + "[look]\ntheme = 'night'\n");
  until(fmt::format("/^[1-9]\\d* {} /.test(shows())", frame + 1));
  const Picture edited = still(moment);
  EXPECT_EQ(shown(), edited);

  must("echo \"ink = '<img src=x>'\" >>s.toml");
  until("document.querySelector('.error')");
  EXPECT_THAT(js("return $('notices').textContent"),
              HasSubstr("s.toml:10:7: unknown colour \"<img\""));
  EXPECT_EQ(js("return document.images.length"), 0);
  EXPECT_EQ(shown(), edited);

  mouse("mouseMoved", on_stage({120, 450}), false);
  until("/^1(19|20|21) 4(49|50|51)$/.test($('place').textContent)");
  EXPECT_EQ(js("return performance.getEntriesByType('resource').filter(r => "
               "!r.name.startsWith(location.href)).length"),
            0);
}

TEST_F(PreviewPage, KeysGoToCuesSeedsAndGuides) {
  write("p.drag", "wait 1s\ncaption \"<b>Hi</b>\"\nwait 2s\n");
  start("s.toml --drag p.drag");
  open();
  key("Home");
  key("ArrowDown");
  EXPECT_EQ(js("return $('cue').textContent"), "line 2  caption \"<b>Hi</b>\"");
  key("]");
  key("g");
  until("shows() == '1 60 true' && $('seed').textContent == 'seed 1338'");
  EXPECT_EQ(shown(), still("s.toml --drag p.drag --seed 1338 --at 1 --guides"));
}

TEST_F(PreviewPage, PlaysItsSoundFromTheFramesMoment) {
  must("ffmpeg -v error -f lavfi -i sine=440:d=60 a.flac");
  start("s.toml --audio a.flac --duration 60 --no-loop --drag none");
  open();
  click("scrubber");
  js("if ($('audio').muted) $('sound').click()");
  js("window.heard = []; $('audio').ontimeupdate = ({target}) => target.paused || target.seeking "
     "|| heard.push(target.currentTime)");
  click("play");
  until("heard.length > 1");
  EXPECT_GT(js("return Math.min(...heard)"), 29.9);
}

TEST_F(PreviewPage, AClosedTabOrASecondOneHarmsNothing) {
  start("s.toml");
  const Chromium::Tab first = open();
  key("End");
  open();
  click("record");
  until("/^take [1-9]/.test(shows())");
  chromium().close_tab();
  open();
  key("Home");
  until("shows() == '0 0 false'");
  chromium().turn_to(first);
  key("ArrowLeft");
  until("shows() == '0 478 false'");
  EXPECT_EQ(shown(), still(fmt::format("s.toml --at {}", 478 / 60.0)));
  EXPECT_FALSE(exists("take.csv"));
}

TEST_F(PreviewPage, TheCopiedCommandRendersTheFrameThatIsShownIntoAFileOfItsOwn) {
  write("s.toml", "[output]\nscale = 0.2\nformat = 'png'\nfps = 10\n");
  start("s.toml --template sting --shape star --var \"tagline=it's \\$5 & up\"");
  open();
  chromium().call("Browser.grantPermissions",
                  {{"permissions", {"clipboardReadWrite", "clipboardSanitizedWrite"}}});
  key("]");
  until_says("keep-seed", "To keep this seed");
  const std::string own = text("command");
  for (int round = 0; round < 4; ++round) {
    const std::string before = text("command");
    key("p");
    until("$('command').textContent != " + Json(before).dump());
    key("End");
    const int frame = js("return +$('scrubber').value");
    until(fmt::format("shows() == '{} {} false'", round + 2, frame));
    js("await navigator.clipboard.writeText('')");
    key("c");
    const std::string command =
        js("let text; while (!(text = await navigator.clipboard.readText())); return text");
    must(command + " && cp \"$(ls -v " + command.substr(command.rfind(' ')) +
         "*.png | tail -1)\" last.png");
    const Picture last = decode("last.png").at(0);
    EXPECT_EQ(shown(), last) << command;
    EXPECT_THAT(text("facts"), HasSubstr(fmt::format("{}×{}", last.width, last.height)));
    EXPECT_THAT(text("facts"), HasSubstr("10 fps"));
  }
  EXPECT_EQ(text("command"), own);
  EXPECT_EQ(must("ls -d letterstrings-* | wc -l"), "4\n");
}

TEST_F(PreviewPage, NoButtonMovesAsTheSeedAndTheProportionsChange) {
  start("s.toml --seed 998");
  open();
  const std::string places =
      "return [...document.querySelectorAll('.controls button, #copy')].map(b => "
      "b.getBoundingClientRect().toJSON())";
  const Json before = js(places);
  const Vec2 next_seed = point_in("seed-on", {0.5, 0.5});
  for (const char* seed : {"seed 999", "seed 1000", "seed 1001"}) {
    mouse("mousePressed", next_seed, true);
    mouse("mouseReleased", next_seed, false);
    until_says("seed", seed);
    EXPECT_EQ(js(places), before) << seed;
  }
  key("p");
  until_says("command", "reels");
  EXPECT_EQ(js(places), before);
}

TEST_F(PreviewPage, ANoticeIsBesideThePictureAndOnceDismissedStaysAway) {
  write("p.drag", "wait 9s\n");
  start("s.toml --drag p.drag --duration 1 --no-loop");
  open();
  until_says("notices", "p.drag");
  for (const int width : {360, 1200}) {
    resize(width, 800);
    EXPECT_EQ(js("const [a, b] = [$('notices'), $('picture')].map(e => e.getBoundingClientRect());"
                 "return a.right <= b.left || a.bottom <= b.top"),
              true)
        << width;
  }
  js("$('notices').querySelector('button').click()");
  key("]");
  until_says("seed", "1338");
  EXPECT_EQ(text("notices"), "");
}

TEST_F(PreviewPage, AChoiceThatFailsCanBeUndone) {
  write("s.toml", "[output]\nsize = '100x125'\nscale = 8\n");
  start("s.toml --scale 1 --duration 1");
  open();
  key("p");
  until("document.querySelector('.error')");
  js("document.querySelector('#proportions [value=\"\"]').click()");
  until("!document.querySelector('.error')");
}

TEST_F(PreviewPage, ScrubsBackAndForthThroughAVideoCard) {
  must("ffmpeg -v error -f lavfi -i testsrc2=s=640x400:d=4 -g 60 -pix_fmt yuv420p demo.mp4");
  write("a.md", "## A recording\n![](demo.mp4)\n");
  start("a.md --scale 0.25");
  open();
  for (const double share : {0.5, 0.2, 0.35, 0.34}) {
    click("scrubber", {share, 0.5});
    const int frame = js("return +$('scrubber').value");
    until(fmt::format("shows() == '0 {} false'", frame));
    EXPECT_EQ(shown(), still(fmt::format("a.md --scale 0.25 --at {}", frame / 60.0))) << frame;
  }
}

TEST_F(PreviewPage, EveryControlFitsANarrowWindow) {
  start("s.toml --sound --caption 'A caption that makes the command longer than a phone is wide'");
  open();
  for (const int width : {360, 620, 900}) {
    resize(width, width + 300);
    EXPECT_EQ(js(R"(
      return [...document.querySelectorAll("header button, .controls.clip-only button, #copy")].filter(button => {
        const {left, right, bottom, width} = button.getBoundingClientRect();
        return width < 24 || left < 0 || right > innerWidth || bottom > innerHeight;
      }).map(button => button.id))"),
              Json::array())
        << width;
    EXPECT_EQ(js("return document.documentElement.scrollWidth"), width);
  }
}

TEST_F(PreviewPage, SoundThatTheBrowserBlocksIsMarkedAndComesWithPlay) {
  start("s.toml --sound");
  open();
  until_says("sound", "Muted");
  click("play");
  click("play");
  until("!$('audio').paused && !$('audio').muted");
  EXPECT_EQ(text("sound"), "Sound");
}

TEST_F(PreviewPage, ASlowLoadingShowsASignAndGivesWayToTheNextSave) {
  start("s.toml --duration 1");
  open();
  key("Home");
  // Playing so many threads through their loop is slow, but within the limits.
  write("s.toml",
        kPageScene + "[threads]\ncount = 300\n[physics]\nsubsteps = 32\nstiffness = 64\n");
  js("while (!(await fetch('status?known=0')).headers.has('X-Loading'));");
  until("!$('busy').hidden");
  write("s.toml", "seed = 7\n" + kPageScene);
  until_says("seed", "seed 7");
  until("$('busy').hidden");
  EXPECT_EQ(Json::parse(fetch("status"))["revision"], 1) << "the slow loading was not cancelled";
}

TEST_F(PreviewPage, OnceTheProgramHasEndedTheControlsRestAndTheReasonStays) {
  start("s.toml");
  open();
  EXPECT_EQ(stop(), 130);
  until("!$('ended').hidden");
  key("r");
  key("]");
  EXPECT_EQ(js("return ['play', 'scrubber', 'seed-on', 'record'].filter(id => !$(id).disabled)"),
            Json::array());
  EXPECT_EQ(text("notices"), "");
}

}  // namespace
}  // namespace letterstrings::test
