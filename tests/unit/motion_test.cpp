#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <fstream>

#include "base/typed.h"
#include "plan/make_plan.h"
#include "plan/resolved.h"
#include "raster/canvas.h"
#include "settings/layer.h"
#include "settings/resolve.h"
#include "settings/scene_writer.h"

namespace letterstrings {
namespace {

Brief brief_of(const Layer& layer) {
  Assets assets;
  Diagnostics diagnostics;
  return read_brief(resolve(std::array{&layer}, {}), assets, diagnostics);
}

Plan moving_plan(const Layer& layer) {
  static Assets assets;
  Diagnostics diagnostics;
  return make_plan(brief_of(layer), {Purpose::Use::kMoments}, assets, diagnostics);
}

Plan moving_plan(const std::string& toml) { return moving_plan(parse_scene(toml, "scene.toml")); }

struct Sweep {
  std::string scene;
  int seeds;
};

const std::vector<Sweep> kSweeps = {
    {"", 24},
    {"shape.text = 'v2.0'", 4},
    {"shape.name = 'star'", 4},
    {"shape.text = 'v2.0'\nshape.fill = 'letters'", 4},
    {"kind = 'rope'", 12},
    {"kind = 'rope'\nthreads.style = 'letters'\nrope.length = 1.3", 4},
    {"kind = 'cloth'\ncloth.columns = 12\ncloth.rows = 12", 6}};

TEST(AutomaticDrag, NeverMissesNeverOverstretchesAndStaysInATallPicture) {
  for (const auto& [scene, seeds] : kSweeps) {
    for (int seed = 0; seed < 2 * seeds; ++seed) {
      SCOPED_TRACE(fmt::format("{} seed {}", scene, seed));
      const Plan plan = moving_plan(fmt::format(
          "seed = {}\nloop = {}\noutput.size = '1080x1920'\n{}", seed, seed % 4 == 3, scene));
      const Scene& layout = *plan.scene;
      Playback playback = plan.playback();
      int held_ticks = 0;
      double taken_at = 0;  // A node may be swinging wide as it is taken, but is led no farther.
      for (int tick = 0; tick <= plan.ticks; ++tick) {
        const Pose pose = playback.at(tick);
        ASSERT_EQ(pose.down, pose.held.has_value());
        if (pose.pointer) {
          ASSERT_TRUE(
              picture_rect(plan.size).contains(plan.view.camera.at(tick).to_pixels(*pose.pointer)))
              << tick;
        }
        if (!pose.held) {
          taken_at = 0;
          continue;
        }
        const int first = layout.rig.threads[pose.held->thread].first;
        double length = 0;
        for (int i = first; i < first + pose.held->node; ++i)
          length += distance(layout.hanging[i], layout.hanging[i + 1]);
        const double reach = distance(*pose.pointer, layout.hanging[first]);
        if (taken_at == 0) taken_at = reach;
        ASSERT_LT(reach, 1.02 * std::max(length, taken_at)) << tick;
        ASSERT_LT(tick, plan.ticks - 30);
        ++held_ticks;
      }
      EXPECT_GT(held_ticks, 90);
    }
  }
}

/// The seam's largest step, and its largest change of step, against those of ten frames either
/// side.
void expect_smooth_seam(const Plan& plan) {
  Playback playback = plan.playback();
  std::vector<Pose> poses;
  poses.reserve(plan.frames);
  for (int frame = 0; frame < plan.frames; ++frame)
    poses.push_back(playback.at(plan.tick_of(frame)));
  const auto at = [&](int frame, std::size_t node) {
    return poses[(frame + plan.frames) % plan.frames].nodes[node];
  };
  std::array<double, 2> seam{};
  std::array<double, 2> around{};
  for (int frame = -10; frame <= 10; ++frame) {
    for (std::size_t node = 0; node < poses[0].nodes.size(); ++node) {
      const Vec2 step = at(frame, node) - at(frame - 1, node);
      double& most_step = (frame == 0 ? seam : around)[0];
      double& most_change = (frame == 0 || frame == 1 ? seam : around)[1];
      most_step = std::max(most_step, length(step));
      most_change =
          std::max(most_change, length(step - (at(frame - 1, node) - at(frame - 2, node))));
    }
  }
  EXPECT_LE(seam[0], 1.5 * around[0] + 0.05);
  EXPECT_LE(seam[1], 1.5 * around[1] + 0.05);
  EXPECT_GT(seam[0], 0);
  for (const int cell : plan.scene->figures.front().cells.each()) {
    // A solid shape sways with its threads, so its letters take ordinary steps too.
    const double next_step = distance(poses[0].marks[cell], poses[1].marks[cell]);
    ASSERT_LT(distance(poses.back().marks[cell], poses[0].marks[cell]), 1.5 * next_step + 0.05);
  }
  EXPECT_LE(std::abs(poses.back().cursor.opacity - poses.front().cursor.opacity), 0.17);
}

TEST(LoopSeam, IsAnOrdinaryStepForEveryKindAndSeed) {
  for (const auto& [scene, seeds] : kSweeps) {
    for (int seed = 0; seed < seeds; ++seed) {
      SCOPED_TRACE(fmt::format("{} seed {}", scene, seed));
      expect_smooth_seam(moving_plan(
          fmt::format("seed = {}\nloop = true\nduration = {}\n{}", seed, 2 + seed % 7, scene)));
    }
  }
}

TEST(LoopSeam, IsAnOrdinaryStepEvenIfAUsersThrowNeverRepeats) {
  const std::string file = testing::TempDir() + "letterstrings-wild-throw.drag";
  std::ofstream(file) << "grab thread 50% middle in 0.2s\nmove by 150 -260 in 0.5s ease "
                         "in\nrelease throw\nlinger 0.3s\n";
  for (const auto& [scene, seeds] : kSweeps) {
    SCOPED_TRACE(scene);
    expect_smooth_seam(moving_plan(
        fmt::format("loop = true\ndrag = '{}'\nphysics.damping = 0.998\n{}", file, scene)));
  }
  std::filesystem::remove(file);
}

TEST(Playback, RefusesToGoBack) {
  const Plan plan = moving_plan("");
  Playback playback = plan.playback();
  playback.at(5);
  playback.at(9);
  EXPECT_THROW(playback.at(7), std::logic_error);
}

TEST(World, ACopyCarriesOnAsTheOriginalDoes) {
  const Plan plan = moving_plan("pose = 'settled'");
  World world = plan.opening.world;
  while (!world.solver.held()) step(*plan.scene, world);
  World copy = world;
  for (World* each : {&world, &copy}) {
    while (each->tick < 300) step(*plan.scene, *each);
  }
  EXPECT_TRUE(std::ranges::equal(copy.solver.positions(), plan.playback().at(300).nodes));
  EXPECT_TRUE(std::ranges::equal(copy.solver.positions(), world.solver.positions()));
}

TEST(World, AnEffectCanSwitchALinkAndGuideANode) {
  const Plan plan =
      moving_plan("drag = 'none'\npose = 'settled'\nphysics.breeze = 0\nphysics.damping = 1");
  const Scene& scene = *plan.scene;
  const Mark& tip = scene.marks[scene.figures.front().thread_marks.end() - 1];
  World world = plan.opening.world;
  world.effects.emplace_back([&, left = 3](const Scene&, World& now) mutable {
    now.solver.switch_link(tip.turn.before.link, false);
    now.solver.set_mode(tip.node, --left > 0 ? NodeMode::kGuided : NodeMode::kFree);
    now.solver.place(tip.node, {900, 0}, {2, 0});
    return left > 0;
  });
  while (world.tick < 13) step(scene, world);
  EXPECT_TRUE(world.effects.empty());
  EXPECT_LT(distance(world.solver.positions()[tip.node], {920, 0.55 * 10 * 11 / 2}), 1e-9);
}

TEST(Track, GlidesAndALaterChangeTakesOver) {
  Track<double> track(1);
  track.change({10, 20}, 3);
  EXPECT_EQ(track.at(10), 1);
  EXPECT_EQ(track.at(15), 2);
  EXPECT_EQ(track.at(99), 3);
  track.change({15, 25}, 0);
  EXPECT_EQ(track.at(15), 2);
  EXPECT_EQ(track.at(20), 1);
}

TEST(Plan, AnEarlyStillMakesUpOnlyTheGesturesThatItShows) {
  const Layer layer = parse_scene("duration = 600", "scene.toml");
  Assets assets;
  Diagnostics diagnostics;
  const Plan early = make_plan(read_brief(resolve(std::array{&layer}, {}), assets, diagnostics),
                               {Purpose::Use::kMoments, 4}, assets, diagnostics);
  EXPECT_LT(early.scene->timeline.end, 600);
  EXPECT_EQ(early.playback().at(240).nodes, moving_plan("duration = 20").playback().at(240).nodes);
}

/// Seeded, so that every run tries the same cases.
void holds(const std::string& claim, int cases, const std::function<void()>& property) {
  rc::detail::TestParams params;
  params.seed = 1337;
  params.maxSuccess = cases;
  const auto result =
      rc::detail::checkTestable(property, rc::detail::TestMetadata{claim, claim}, params);
  std::ostringstream report;
  rc::detail::printResultMessage(result, report);
  EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << report.str();
}

int between(int low, int high) { return *rc::gen::resize(100, rc::gen::inRange(low, high + 1)); }

std::string any_script_line() {
  const int reach = *rc::gen::element(5, 700, 1'000'000);
  const auto point = [&] {
    return fmt::format("{} {}", between(-reach, reach), between(-reach, reach));
  };
  const std::string pace = fmt::format(" in {}ms", *rc::gen::element(0, 17, 300));
  return *rc::gen::element<std::string>(
      "move to " + point() + pace, "move by " + point() + pace + " ease in",
      "move through " + point() + ", 0 0, 0 0, " + point() + pace,
      fmt::format("grab thread {}% node {}%{}", between(0, 100), between(0, 100), pace), "press",
      "release", "release sling", "release drop", "leave\nmove to 140 120 in 0s", "reset",
      "wait 0.2s", fmt::format("stiffness {}", between(1, 64)));
}

TEST(Properties, AnyValidDragPathKeepsPositionsFiniteAndPinsInPlace) {
  holds("finite", 150, [] {
    const Plan plan = moving_plan(
        fmt::format("physics.damping = {}\nphysics.substeps = {}\n{}",
                    *rc::gen::element(0.0, 0.985, 1.0), between(1, 3),
                    *rc::gen::element<std::string>(
                        "", "kind = 'rope'", "kind = 'cloth'\ncloth.rows = 5\ncloth.columns = 5")));
    const Rig& rig = plan.scene->rig;
    std::string script = "move to 0 0 in 0s\n";
    for (int lines = between(1, 20); lines > 0; --lines) script += any_script_line() + "\n";
    const Timeline timeline = compile(parse_script(script, "any.drag"), *plan.scene);
    World world(*plan.scene);
    for (play(*plan.scene, world, timeline); world.tick < timeline.end + 30;
         step(*plan.scene, world)) {
      const std::span<const Vec2> nodes = world.solver.positions();
      for (int i = 0; i < std::ssize(nodes); ++i) {
        if (!std::isfinite(length(nodes[i])) || (rig.pinned(i) && nodes[i] != rig.start[i]))
          RC_FAIL(script);
      }
    }
  });
}

/// Whether the value would do nothing but multiply the nodes, ticks or pixels.
bool only_slow(const Key& key, const std::string& value) {
  const double number = to_number(value).value_or(5);
  if (key.name == "text.size") return number < 5;
  if (key.name == "shape.density") return number > 2;
  const bool multiplies =
      key.form == value_types::Form::kWhole || key.name == "duration" || key.name == "output.scale";
  return multiplies && key.name != "seed" && number > 5;
}

/// The first frame and a late one.
std::vector<std::vector<Color>> some_frames(const Plan& plan) {
  const Background background(plan.spec.opening_colors().background, plan.size);
  Canvas canvas(background, plan.view.atlas);
  Playback playback = plan.playback();
  DrawList list;
  std::vector<std::vector<Color>> frames;
  for (const int frame : {0, plan.frames * 3 / 4}) {
    const Pose pose = playback.at(plan.tick_of(frame));
    RC_ASSERT(std::all_of(pose.nodes.begin(), pose.nodes.end(),
                          [](Vec2 node) { return std::isfinite(length(node)); }));
    plan.paint(pose, list);
    const Image& image = canvas.draw(list).image;
    frames.emplace_back(image.row(0), image.row(image.height()));
  }
  return frames;
}

/// Values for any key; each key accepts some, and those include the ends of its range.
const std::vector<std::string> kValues = {"0",           "1",
                                          "2",           "-5",
                                          "5",           "0.1",
                                          "0.5",         "3",
                                          "10",          "30",
                                          "40",          "64",
                                          "200",         "true",
                                          "rope",        "cloth",
                                          "cord",        "letters",
                                          "settled",     "star",
                                          "pebble",      "night",
                                          "syntax",      "reels",
                                          "left",        "bottom",
                                          "sling",       "corners",
                                          "bold",        "none",
                                          "transparent", "red,blue",
                                          "i",           "W w\n.",
                                          "45,45,45,45", "0,0,9,900",
                                          "100%,0%",     "-1000000,1000000",
                                          "along",       "below",
                                          "right",       "center",
                                          "justify",     "fit",
                                          "false",       "banner",
                                          "1:10",        "10:1",
                                          "red"};

TEST(Properties, AnyAcceptedSceneRendersAndItsResolvedFileGivesTheSamePixels) {
  int accepted = 0;
  holds("renders", 250, [&] {
    Layer layer = parse_scene(
        fmt::format("duration = 2\noutput.size = '{}x{}'\ncloth.rows = 6\n{}", between(1, 120),
                    between(1, 120),
                    *rc::gen::element<std::string>("", "kind = 'rope'", "kind = 'cloth'",
                                                   "shape.name = 'heart'", "shape.text = 'a b'",
                                                   "shape.name = 'star'\nshape.label = 'Hi'")),
        "any.toml");
    std::string chosen;
    for (int tries = 0; tries < 50; ++tries) {
      const Key& key = all_keys()[between(0, static_cast<int>(all_keys().size()) - 1)];
      const std::string& value = kValues[between(0, static_cast<int>(kValues.size()) - 1)];
      if (key.names_files() || key.name == "text.encoding" || only_slow(key, value)) continue;
      try {
        layer.assign(key, {.items = {value}});
        chosen += key.name + "=" + value + " ";
      } catch (const Error&) {
        continue;
      }
    }
    RC_LOG() << chosen;
    std::optional<Plan> plan;
    try {
      plan.emplace(moving_plan(layer));
    } catch (const Error& error) {
      RC_ASSERT(error.blame() == Error::Blame::kInput);
      return;
    }
    ++accepted;
    Assets assets;
    if (some_frames(moving_plan(resolved_scene(brief_of(layer), *plan, assets))) !=
        some_frames(*plan))
      RC_FAIL(chosen);
  });
  EXPECT_GT(accepted, 125);
}

}  // namespace
}  // namespace letterstrings
