#pragma once

#include "base/geometry.h"
#include "support/chromium.h"
#include "support/preview.h"

namespace letterstrings::test {

/// In this view a stage unit is half a pixel, and the origin is the picture's corner.
inline const std::string kPageScene =
    "loop = true\n[shape]\nname = 'star'\n[camera]\nview = [0, 0, 480, "
    "600]\n[output]\nsize = '240x300'\n";

/// A preview with its page open in a browser. The scene s.toml is ready.
class PreviewPage : public PreviewWorkspace {
 protected:
  void SetUp() override {
    PreviewWorkspace::SetUp();
    write("s.toml", kPageScene);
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

  void resize(int width, int height) {
    chromium_->call(
        "Emulation.setDeviceMetricsOverride",
        {{"width", width}, {"height", height}, {"deviceScaleFactor", 2}, {"mobile", width < 500}});
    until(fmt::format("innerHeight == {}", height));
  }

  std::string text(const std::string& id) { return js("return $('" + id + "').textContent"); }
  void until_says(const std::string& id, const std::string& words) {
    until("$('" + id + "').textContent.includes(" + Json(words).dump() + ")");
  }
  Picture shown() {
    write("shown.txt", js("return $('picture').toDataURL().split(',')[1]"));
    must("base64 -d shown.txt >shown.png");
    return decode("shown.png").at(0);
  }

  Chromium& chromium() { return *chromium_; }

 private:
  std::unique_ptr<Chromium> chromium_;
};

}  // namespace letterstrings::test
