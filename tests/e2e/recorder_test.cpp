#include <functional>

#include "support/colors.h"
#include "support/page.h"
#include "support/traces.h"

namespace letterstrings::test {
namespace {

class Recorder : public PreviewPage {
 protected:
  /// The take's latest tick, once a few more have passed.
  Json live() {
    until("shows().startsWith('take')");
    js("const tick = () => +shows().slice(5), from = tick(); await until(() => tick() > from + 8)");
    return Json::parse(fetch("take/trace?number=1"));
  }
  static Vec2 upper_node(const Json& tick) {
    return {tick["threads"][1][4][0], tick["threads"][1][4][1]};
  }

  /// Chooses an answer to the question that the page asks.
  void answer(const std::string& question, const std::string& value) {
    until("$('question').open");
    EXPECT_THAT(text("question-text"), HasSubstr(question));
    js("await new Promise(closed => { $('question').addEventListener('close', closed);"
       "document.querySelector('#answers [value=\"" +
       value + "\"]').click() })");
  }
  void until_mode(const std::string& mode) {
    until("document.body.dataset.mode == '" + mode + "'");
  }
  /// The command and the script's line that the page gives for a saved take.
  Json saved() {
    until_says("notices", "Saved");
    return js("return [...$('notices').querySelectorAll('code')].map(code => code.textContent)");
  }
  /// Turns places on the stage of any scene into places in the window.
  std::function<Vec2(Vec2)> stage_to_window() {
    const auto stage_at = [&](Vec2 shares) {
      mouse("mouseMoved", point_in("picture", shares), false);
      const Json pair =
          js("await new Promise(requestAnimationFrame); return $('place').textContent.split(' "
             "').map(Number)");
      return Vec2{pair[0], pair[1]};
    };
    const Vec2 low = stage_at({0.25, 0.25});
    const Vec2 high = stage_at({0.75, 0.75});
    const Vec2 corner = point_in("picture", {0.25, 0.25});
    const double scale = (point_in("picture", {0.75, 0.75}).y - corner.y) / (high.y - low.y);
    return [=](Vec2 place) { return corner + (place - low) * scale; };
  }

  /// Tugs the tip of each thread in turn. A tip may swing away from the press, so it tries again.
  void tug_every_tip() {
    const auto count = static_cast<int>(live()["threads"].size());
    const auto in_window = stage_to_window();
    for (int thread = 1, tries = 0; thread <= count; ++tries) {
      ASSERT_LT(tries, 40) << "thread " << thread;
      const Json before = live();
      const Vec2 tip = in_window(node(before, thread, -1));
      mouse("mousePressed", tip, true);
      live();
      mouse("mouseMoved", tip + Vec2{0, 6}, true);
      const Json held = live()["held"];
      mouse("mouseReleased", tip + Vec2{0, 6}, false);
      if (held == Json{{"thread", thread}, {"node", before["threads"][thread - 1].size() - 1}})
        ++thread;
    }
  }

  /// Stops and saves the take. Its recording must give each of the ticks seen, and the last
  /// picture.
  void expect_replay_of(std::vector<Json> seen) {
    click("stop");
    until("$('take-hint').textContent.includes('take.csv')");
    click("save");
    until("$('notices').textContent.includes('--seed 1337 --no-loop --drag take.csv -o take.mp4')");
    seen.push_back(Json::parse(fetch("take/trace?number=1")));
    const std::string replay = "s.toml --drag take.csv --seed 1337 --no-loop";
    const std::vector<Json> replayed = trace(replay);
    for (const Json& tick : seen) EXPECT_TRUE(replayed.at(tick["tick"]) == tick) << tick["tick"];
    const int last = seen.back()["tick"];
    EXPECT_EQ(picture("take/touches?number=1",
                      "-d " + quote(Json{{"from", last + 1}, {"touches", Json::array()}}.dump())),
              still(fmt::format("{} --at {}", replay, last / 60.0)));
    write("p.drag", "play \"take.csv\"\n");
    EXPECT_TRUE(trace("s.toml --drag p.drag --no-loop").at(last) == seen.back());
  }
};

TEST_F(Recorder, ADragWithTheMouseReplaysExactly) {
  start("s.toml");
  open();
  click("record");
  std::vector<Json> seen = {live()};
  const Vec2 node = upper_node(seen.back());
  mouse("mouseMoved", on_stage(node), false);
  mouse("mousePressed", on_stage(node), true);
  for (int step = 1; step <= 4; ++step) {
    mouse("mouseMoved", on_stage(node + Vec2{13.7, -3.1} * step), true);
    seen.push_back(live());
  }
  EXPECT_FALSE(seen.back()["held"].is_null());
  mouse("mouseReleased", on_stage(node), false);
  seen.push_back(live());
  expect_replay_of(seen);
}

TEST_F(Recorder, SoDoesOneWithAFingerOnAPhone) {
  start("s.toml");
  open();
  resize(360, 720);
  click("record");
  const Vec2 node = upper_node(live());
  finger("touchStart", on_stage(node));
  finger("touchMove", on_stage(node + Vec2{60, 0}));
  live();
  const Json held = live();
  EXPECT_FALSE(held["held"].is_null());
  finger("touchEnd", std::nullopt);
  expect_replay_of({held, live()});
}

/// The thread of each press in turn, and whether it was held by its tip.
std::vector<std::pair<int, bool>> holds_in(const std::vector<Json>& ticks) {
  std::vector<std::pair<int, bool>> holds;
  for (std::size_t i = 1; i < ticks.size(); ++i) {
    const Json& held = ticks[i]["held"];
    if (held.is_null() || !ticks[i - 1]["held"].is_null()) continue;
    const int thread = held["thread"];
    holds.emplace_back(thread, held["node"] == ticks[i]["threads"][thread - 1].size() - 1);
  }
  return holds;
}

class RecorderOnAShape : public Recorder, public testing::WithParamInterface<const char*> {};

TEST_P(RecorderOnAShape, ATakeHoldsEveryTipFirstAndLastInAStory) {
  must("cp \"$SOURCE/examples/jellyfish.svg\" logo.svg");
  write("story.toml",
        fmt::format("drag = 'p.drag'\n[output]\nsize = '240x300'\n[shape]\n{}\n", GetParam()));
  const std::string caption = "caption \"A caption of many words, on two lines\"\n";
  const std::string story = caption + "wait 1s\nunravel\nknit first\ncaption \"Done\"\n";
  write("p.drag", story);
  start("story.toml");
  open();
  click("record");
  tug_every_tip();
  key(" ");
  key("s");
  const std::string play = saved().at(1).get<std::string>() + '\n';
  const Json seen = Json::parse(fetch("take/trace?number=1"));

  write("p.drag", caption + play + story);
  const std::vector<Json> first = trace("story.toml --strict");
  EXPECT_TRUE(first.at(seen["tick"])["threads"] == seen["threads"]);
  const auto holds = holds_in(first);
  for (int thread = 1; thread <= std::ssize(seen["threads"]); ++thread)
    EXPECT_THAT(holds, testing::Contains(std::pair(thread, true)));

  write("p.drag", story + play);
  EXPECT_EQ(holds_in(trace("story.toml")), holds);
  EXPECT_EQ(holds_in(trace("story.toml --seed 5 --size 300x200")).size(), holds.size());
}

INSTANTIATE_TEST_SUITE_P(, RecorderOnAShape, testing::Values("file = 'logo.svg'", "text = 'Hello'"),
                         [](const auto& each) { return std::string(each.param, 4); });

TEST_F(Recorder, OnlyASavedTakeHasACommandAndATemplateOffersInit) {
  start("--template sting --shape star --scale 0.2");
  open();
  key("ArrowDown");
  EXPECT_THAT(text("cue"), Not(HasSubstr("line")));
  key("r");
  live();
  key("s");
  const Json codes = saved();
  must(codes.at(1).get<std::string>() + " && echo " + quote(codes.at(2)) + " >my-clip/path.drag");
  run("check my-clip/scene.toml --shape star --no-loop");

  key("r");
  until_mode("recording");
  EXPECT_EQ(js("return [...document.querySelectorAll('code')].filter(code => "
               "code.checkVisibility()).length"),
            0);
  key(" ");
  until_mode("recorded");
  EXPECT_THAT(js("return document.body.innerText"), Not(HasSubstr("letterstrings render")));
}

TEST_F(Recorder, AFailureToRecordGoesOnceItsCauseIsMended) {
  start("s.toml");
  open();
  write("s.toml", "seed = x\n");
  until("document.querySelector('.error')");
  key("r");
  until("document.querySelectorAll('.error').length == 2");
  write("s.toml", kPageScene);
  until("!document.querySelector('.error')");
}

TEST_F(Recorder, ATakeIsNeverDroppedOrDoubledByAHastyHand) {
  start("s.toml");
  open();
  for (const char* each : {"r", "r", "r"}) key(each);
  live();
  EXPECT_EQ(curl(url() + "take/trace?number=2"), 400);
  const Vec2 stop = point_in("stop", {0.5, 0.5});
  for (const int count : {1, 2}) {
    for (const char* type : {"mousePressed", "mouseReleased"})
      chromium().call("Input.dispatchMouseEvent", {{"type", type},
                                                   {"x", stop.x},
                                                   {"y", stop.y},
                                                   {"button", "left"},
                                                   {"clickCount", count}});
  }
  until_mode("recorded");
  EXPECT_EQ(js("return dispatchEvent(new Event('beforeunload', {cancelable: true}))"), false);
  for (const char* away : {"r", "Escape"}) {
    key(away);
    answer("not saved", "keep");
  }
  EXPECT_FALSE(exists("take.csv"));
  key("s");
  key("s");
  saved();
  EXPECT_TRUE(exists("take.csv"));
  EXPECT_FALSE(exists("take-2.csv"));
  EXPECT_EQ(js("return $('question').open"), false);
}

}  // namespace
}  // namespace letterstrings::test
