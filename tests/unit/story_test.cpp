#include <fmt/format.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <fstream>
#include <set>

#include "base/error.h"
#include "base/random.h"
#include "plan/make_plan.h"
#include "settings/layer.h"
#include "settings/resolve.h"

namespace letterstrings {
namespace {

Plan plan_of(const std::string& toml) {
  Assets assets;
  Diagnostics diagnostics;
  const Layer layer = parse_scene(toml, "scene.toml");
  return make_plan(read_brief(resolve(std::array{&layer}, {}), assets, diagnostics),
                   {Purpose::Use::kMoments}, assets, diagnostics);
}

/// A script in a file that lasts as long as this does.
class ScriptFile {
 public:
  explicit ScriptFile(const std::string& script) { std::ofstream(path_) << script; }
  ScriptFile(const ScriptFile&) = delete;
  ScriptFile& operator=(const ScriptFile&) = delete;
  ~ScriptFile() { ::unlink(path_.c_str()); }

  [[nodiscard]] std::string key() const { return fmt::format("drag = '{}'\n", path_); }

 private:
  std::string path_ = fmt::format("{}story-{}.drag", testing::TempDir(), ::getpid());
};

/// What is wrong with the step from one tick to the next; empty if nothing is.
std::string glitch_between(const Plan& plan, const Pose& before, const Pose& after) {
  const Scene& scene = *plan.scene;
  const auto in_picture = [&](const Pose& pose, int mark) {
    return picture_rect(plan.size).contains(
        plan.view.camera.at(pose.tick).to_pixels(pose.marks[mark]));
  };
  Rect ever_seen;
  for (const Rect& stage : scene.in_picture.stops()) ever_seen.enclose(stage);
  std::set<int> replaced;
  for (int mark = 0; mark < std::ssize(scene.marks); ++mark) {
    const MarkState now = after.state_of(mark);
    if (!std::isfinite(length(after.marks[mark]))) return fmt::format("{} is nowhere", mark);
    if (now.hidden() || !scene.draws(scene.marks[mark])) continue;
    const bool is_new = before.state_of(mark).hidden();
    const int was = is_new && now.guise >= 0 ? now.guise : mark;
    if (was != mark) replaced.insert(was);
    if (!in_picture(after, mark)) continue;
    if (before.state_of(was).hidden()) {
      if (now.scale > 0.9) return fmt::format("{} pops in", mark);
    } else if (const double step = distance(before.marks[was], after.marks[mark]);
               step > 0.2 * std::max(ever_seen.width(), ever_seen.height())) {
      return fmt::format("{} jumps by {}", mark, step);
    }
  }
  for (int mark = 0; mark < std::ssize(scene.marks); ++mark) {
    // A spare letter shrinks to nothing as it merges with another.
    if (before.state_of(mark).scale < 0.25) continue;
    if (scene.draws(scene.marks[mark]) && !before.state_of(mark).hidden() &&
        after.state_of(mark).hidden() && in_picture(before, mark) && !replaced.contains(mark))
      return fmt::format("{} pops out", mark);
  }
  return "";
}

std::string first_glitch(const Plan& plan) {
  Playback playback = plan.playback();
  Pose before = playback.at(0);
  for (int tick = 1; tick < plan.ticks; ++tick) {
    Pose after = playback.at(tick);
    if (const std::string glitch = glitch_between(plan, before, after); !glitch.empty())
      return fmt::format("tick {}: mark {}", tick, glitch);
    before = std::move(after);
  }
  return "";
}

TEST(Stories, AResetShowsAsAGlitch) {
  const ScriptFile file("crumble\nwait 1s\nreset\n");
  EXPECT_NE(first_glitch(plan_of(file.key())), "");
}

constexpr std::array kStyles = {"unravel", "crumble", "burst", "morph"};

TEST(Stories, NoLetterPopsOrJumpsInAnAutomaticStory) {
  int seed = 0;
  for (const char* style : kStyles) {
    for (const char* scene :
         {"output.size = '360x640'\nloop = true\nshape.name = 'heart'\nstory.shapes = ['v3.0']",
          "output.size = '640x360'\nshape.text = 'B8'\nstory.shapes = ['shape:star', 'A long one']",
          "output.size = '400x400'\nthreads.count = 0"}) {
      const std::string toml =
          fmt::format("seed = {}\nstory.style = '{}'\n{}", ++seed, style, scene);
      EXPECT_EQ(first_glitch(plan_of(toml)), "") << toml;
    }
  }
}

TEST(Stories, AQuickKnitComesFromOutsideThePicture) {
  const ScriptFile script("start empty\nknit first in 1s\nlinger 0.1s");
  EXPECT_EQ(first_glitch(plan_of(script.key() + "output.size = '360x640'\nshape.name = 'heart'")),
            "");
}

std::string one_of(Random& random, const std::vector<std::string>& choices) {
  return choices[random.below(static_cast<int>(choices.size()))];
}

std::string any_line(Random& random) {
  const std::string shape = one_of(random, {"text \"Hi\"", "shape star", "first"});
  const std::string meanwhile = one_of(random, {"", "", "meanwhile "});
  return one_of(
      random,
      {meanwhile + "unravel in 1s", meanwhile + "unravel thread 2 in 2s", meanwhile + "crumble",
       "burst", "burst from 200 100", meanwhile + "morph " + shape, meanwhile + "knit " + shape,
       "cut thread 1", "cut thread 3 middle", "cut through 0 400, 500 420",
       "grab thread 4 tip\nmove by 60 250 in 0.6s\nrelease", "wait 0.3s", "wait 1s"});
}

TEST(Stories, ARandomStoryIsRefusedOrPlaysWithNoGlitch) {
  int played = 0;
  for (std::uint32_t seed = 0; seed < 120; ++seed) {
    Random random(seed, "any story");
    std::string script = seed % 7 == 0 ? "start empty\n" : "";
    for (std::uint32_t line = 0; line < 2 + seed % 4; ++line) script += any_line(random) + "\n";
    const ScriptFile file(script);
    std::optional<Plan> plan;
    try {
      plan = plan_of(fmt::format("{}output.size = '360x450'\nphysics.unravel = {}\n", file.key(),
                                 seed % 2 == 0));
    } catch (const Error& error) {
      EXPECT_NE(std::string(error.what()).find(".drag:"), std::string::npos) << error.what();
      continue;
    }
    ++played;
    EXPECT_EQ(first_glitch(*plan), "") << script;
  }
  EXPECT_GE(played, 40);
}

TEST(Stories, AnAutomaticOneLoopsUnderAnyPhysicsThatComesToRest) {
  for (std::uint32_t seed = 0; seed < 32; ++seed) {
    Random random(seed, "any physics");
    const std::string wind = one_of(random, {"0", "0", "0.3", "-5"});
    // A gale would unravel the last shape as it arrives, so that clip never comes to rest.
    const std::string unravels = wind == "-5" ? "false" : one_of(random, {"false", "true"});
    const std::string toml = fmt::format(
        "seed = {}\nloop = true\nduration = {}\noutput.size = '{}'\nshape.text = "
        "'Launch'\nshape.density = 0.7\n"
        "story.shapes = ['Hi']\nstory.style = '{}'\nthreads.style = '{}'\n[physics]\ngravity = "
        "{}\ndamping = {}\nwind = {}\nunravel = {}\n",
        seed, one_of(random, {"8", "10", "14"}), one_of(random, {"360x640", "640x360"}),
        kStyles[seed % kStyles.size()], one_of(random, {"letters", "letters", "cord"}),
        one_of(random, {"-5", "-0.1", "0", "0.05", "0.4", "5"}),
        one_of(random, {"0.5", "0.8", "0.95", "1"}), wind, unravels);
    EXPECT_NO_THROW(EXPECT_GT(plan_of(toml).scene->loop_ticks, 0)) << toml;
  }
}

TEST(Stories, AClearedOneHasNoGlitchAndItsScriptLoopsToo) {
  for (const char* style : kStyles) {
    const std::string scene =
        "loop = true\noutput.size = '360x640'\nshape.name = 'heart'\nphysics.gravity = "
        "0.02\nthreads.style = 'cord'\n";
    const Plan plan =
        plan_of(fmt::format("{}story.shapes = ['shape:circle']\nstory.style = '{}'", scene, style));
    EXPECT_EQ(first_glitch(plan), "") << style;
    EXPECT_NE(plan.script->text.find("clear in"), std::string::npos) << style;
    const ScriptFile printed(plan.script->text);
    EXPECT_EQ(plan_of(scene + printed.key()).playback().at(550).marks,
              plan.playback().at(550).marks)
        << style;
  }
}

}  // namespace
}  // namespace letterstrings
