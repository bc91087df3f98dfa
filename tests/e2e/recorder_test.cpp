#include "support/colors.h"
#include "support/page.h"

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
  /// From a place on the stage of any scene.
  Vec2 in_window(Vec2 place) {
    const auto stage_at = [&](Vec2 shares) {
      mouse("mouseMoved", point_in("picture", shares), false);
      const Json pair =
          js("await new Promise(requestAnimationFrame); return $('place').textContent.split(' "
             "').map(Number)");
      return Vec2{pair[0], pair[1]};
    };
    const Vec2 low = stage_at({0.25, 0.25});
    const Vec2 high = stage_at({0.75, 0.75});
    return point_in("picture", {0.25 + 0.5 * (place.x - low.x) / (high.x - low.x),
                                0.25 + 0.5 * (place.y - low.y) / (high.y - low.y)});
  }

  /// Stops and saves the take. Its recording must give each of the ticks seen, and the last
  /// picture.
  void expect_replay_of(std::vector<Json> seen) {
    click("stop");
    until("$('take-hint').textContent.includes('take.csv')");
    click("save");
    until("$('notices').textContent.includes('--seed 1337 --no-loop --drag take.csv')");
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
  start("s.toml --then Hi");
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

TEST_F(Recorder, ATakePastedIntoAStoryPlaysNodeForNode) {
  run("init clip");
  start("clip/scene.toml --scale 0.25");
  open();
  click("record");
  std::vector<Json> seen = {live()};
  const Vec2 node = in_window(upper_node(seen.back()));
  mouse("mouseMoved", node, false);
  mouse("mousePressed", node, true);
  for (int step = 1; step <= 3; ++step) {
    mouse("mouseMoved", node + Vec2{21, 6} * step, true);
    seen.push_back(live());
  }
  ASSERT_FALSE(seen.back()["held"].is_null());
  key(" ");
  key("s");
  const std::string line = saved().at(1);
  write("clip/path.drag", line + "\nunravel\nknit text \"Hi!\"\n");
  const std::vector<Json> played = trace("clip/scene.toml --no-loop");
  for (const Json& tick : seen) {
    EXPECT_EQ(played.at(tick["tick"])["held"], tick["held"]);
    EXPECT_TRUE(played.at(tick["tick"])["threads"] == tick["threads"]) << tick["tick"];
  }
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

TEST_F(Recorder, AnEditDuringATakeIsPointedOutBeforeItIsSaved) {
  start("s.toml");
  open();
  key("r");
  live();
  must("sed -i s/star/heart/ s.toml; until curl -s --noproxy '*' " + url() +
       "status | jq -e '.revision > 0'; do sleep 0.02; done");
  key("s");
  answer("The scene has changed", "");
  EXPECT_FALSE(exists("take.csv"));
  key("s");
  answer("The scene has changed", "save");
  saved();
  EXPECT_THAT(text("notices"), HasSubstr("undo your change"));
  EXPECT_TRUE(exists("take.csv"));
}

}  // namespace
}  // namespace letterstrings::test
