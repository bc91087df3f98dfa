#include "support/chromium.h"
#include "support/colors.h"
#include "support/preview.h"

namespace letterstrings::test {
namespace {

/// In this view a stage unit is half a pixel, and the origin is the picture's corner.
const std::string kScene =
    "version = 2\nloop = true\n[shape]\nname = 'star'\n[camera]\nview = [0, 0, 480, "
    "600]\n[output]\nsize = '240x300'\n";

class PreviewPage : public PreviewWorkspace {
 protected:
  void SetUp() override {
    PreviewWorkspace::SetUp();
    write("s.toml", kScene);
    chromium_ = std::make_unique<Chromium>(folder());
  }
  void TearDown() override {
    chromium_.reset();
    PreviewWorkspace::TearDown();
  }

  /// In these, `$` finds an element, and `shows` says which loading and frame the picture has.
  Json js(const std::string& body) {
    return chromium_->evaluate(
        "const $ = id => document.getElementById(id), shows = () => $('picture').dataset.shows ?? "
        "'';" +
        body);
  }
  void until(const std::string& condition) { js("await until(() => " + condition + ")"); }
  Chromium::Tab open() {
    Chromium::Tab tab = chromium_->open(url());
    until("shows()");
    return tab;
  }

  void key(const std::string& name) {
    for (const char* type : {"keyDown", "keyUp"})
      chromium_->call("Input.dispatchKeyEvent", {{"type", type}, {"key", name}});
  }
  /// In the window, from shares of an element's sides.
  Vec2 point_in(const std::string& id, Vec2 shares) {
    const Json box = js("return $('" + id + "').getBoundingClientRect().toJSON()");
    return {double(box["x"]) + shares.x * double(box["width"]),
            double(box["y"]) + shares.y * double(box["height"])};
  }
  Vec2 on_stage(Vec2 place) { return point_in("picture", {place.x / 480, place.y / 600}); }
  void mouse(const std::string& type, Vec2 at, bool down) {
    chromium_->call("Input.dispatchMouseEvent",
                    {{"type", type},
                     {"x", at.x},
                     {"y", at.y},
                     {"buttons", int{down}},
                     {"button", type == "mouseMoved" && !down ? "none" : "left"},
                     {"clickCount", 1}});
  }
  void click(const std::string& id, Vec2 shares = {0.5, 0.5}) {
    const Vec2 at = point_in(id, shares);
    mouse("mousePressed", at, true);
    mouse("mouseReleased", at, false);
  }
  void finger(const std::string& type, std::optional<Vec2> at) {
    chromium_->call(
        "Input.dispatchTouchEvent",
        {{"type", type}, {"touchPoints", at ? Json{{{"x", at->x}, {"y", at->y}}} : Json::array()}});
  }

  Picture shown() {
    write("shown.txt", js("return $('picture').toDataURL().split(',')[1]"));
    must("base64 -d shown.txt >shown.png");
    return decode("shown.png").at(0);
  }

  /// The take's latest tick, once a few more have passed.
  Json live() {
    until("shows().startsWith('take')");
    js("const tick = () => +shows().slice(5), from = tick(); await until(() => tick() > from + 8)");
    return Json::parse(fetch("take/trace?number=1"));
  }
  static Vec2 upper_node(const Json& tick) {
    return {tick["threads"][1][4][0], tick["threads"][1][4][1]};
  }

  /// Stops and saves the take. Its recording must give each of the ticks seen, and the last
  /// picture.
  void expect_replay_of(std::vector<Json> seen) {
    click("stop");
    until("$('take-hint').textContent.includes('take.csv')");
    click("save");
    until("$('notices').textContent.includes('--drag take.csv --seed 1337 --no-loop')");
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

  Chromium& chromium() { return *chromium_; }

 private:
  std::unique_ptr<Chromium> chromium_;
};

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

  write("s.toml", kScene + "[look]\ntheme = 'night'\n");
  until(fmt::format("/^[1-9]\\d* {} /.test(shows())", frame + 1));
  const Picture edited = still(moment);
  EXPECT_EQ(shown(), edited);

  must("echo \"ink = '<img src=x>'\" >>s.toml");
  until("document.querySelector('.error')");
  EXPECT_THAT(js("return $('notices').textContent"),
              HasSubstr("s.toml:11:7: unknown colour \"<img\""));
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

TEST_F(PreviewPage, ADragWithTheMouseReplaysExactly) {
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

TEST_F(PreviewPage, SoDoesOneWithAFingerOnAPhone) {
  start("s.toml");
  open();
  chromium().call("Emulation.setDeviceMetricsOverride",
                  {{"width", 360}, {"height", 720}, {"deviceScaleFactor", 2}, {"mobile", true}});
  EXPECT_EQ(js("await until(() => innerHeight < 900); return document.documentElement.scrollWidth"),
            360);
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

TEST_F(PreviewPage, AClosedTabOrASecondOneHarmsNothing) {
  start("s.toml");
  const Chromium::Tab first = open();
  key("End");
  open();
  click("record");
  live();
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

}  // namespace
}  // namespace letterstrings::test
