#include "layout/layout.h"

#include <array>

#include "base/limits.h"
#include "layout/kinds.h"
#include "physics/simulation.h"

namespace letterstrings {
namespace {

/// In the order of Kind.
constexpr std::array kKinds = {strings_layout, rope_layout, cloth_layout};

void warn_of_stretch(const Scene& scene, const Settings& settings, Diagnostics& diagnostics) {
  // A rope that is shorter than its span is stretched on purpose.
  if (settings.kind == Kind::kRope && settings.rope.length < 1) return;
  std::vector<double> stretch(scene.rig.start.size());
  std::vector<double> rest(stretch.size());
  for (const Link& link : scene.rig.links) {
    if (link.to != link.from + 1) continue;  // Only links along a thread.
    stretch[link.from] = distance(scene.hanging[link.from], scene.hanging[link.to]) - link.rest;
    rest[link.from] = link.rest;
  }
  double worst = 0;
  for (const auto [first, count] : scene.rig.threads) {
    Vec2 sums;
    for (int node = first; node < first + count; ++node) sums += {stretch[node], rest[node]};
    worst = std::max(worst, sums.x / sums.y);
  }
  if (worst > 0.25) {
    diagnostics.warn(
        {},
        "threads hang {:.0f}% longer than their length; raise the sub-steps with --set "
        "physics.substeps={}",
        worst * 100, std::min(64, 4 * scene.physics.substeps));
  }
}

}  // namespace

void check_work(const Scene& scene, int stiffness, int ticks, const Settings& settings) {
  Physics physics = scene.physics;
  physics.stiffness = std::max(physics.stiffness, stiffness);
  const double work = work_per_tick(scene.rig, physics);
  if (work > limits::kLinkUpdatesPerTick) {
    refuse(
        settings.place_of("physics.substeps"),
        "links x stiffness x sub-steps is {:.3g}; the limit is {:.3g} a tick, so lower one of them",
        work, limits::kLinkUpdatesPerTick);
  }
  if (work * ticks > limits::kLinkUpdatesPerClip) {
    refuse(settings.place_of("duration"),
           "links x stiffness x sub-steps x ticks is {:.3g}; the limit is {:.3g} a clip, so lower "
           "one of them",
           work * ticks, limits::kLinkUpdatesPerClip);
  }
}

bool uses_original_blob(const Settings& settings) {
  const bool own_grid = settings.shape.density
                            ? *settings.shape.density == 1
                            : settings.text.size.value_or(kLetterEm) == kLetterEm;
  return settings.shape.is_built_in() && settings.shape.name == "blob" && own_grid;
}

Scene make_layout(const Settings& settings, const LayoutAssets& loaded, Diagnostics& diagnostics) {
  LetterSupply supply(settings, loaded);
  Scene scene = kKinds[static_cast<std::size_t>(settings.kind)](
      {settings, loaded.silhouette.get(), supply, diagnostics});
  scene.letters = supply.alphabet().letters();
  supply.alphabet().warn_of_missing(diagnostics);
  scene.cord_width = settings.look.cord_width.value_or(scene.cord_width);
  const Rect stage = Rect{0, 0, 0, 0}.grown(limits::kCoordinate, limits::kCoordinate);
  scene.targets.bounds.include(stage.clamp({scene.extent.left, scene.extent.top}));
  scene.targets.bounds.include(stage.clamp({scene.extent.right, scene.extent.bottom}));
  scene.cell_motion = {.wobble = settings.cells.wobble,
                       .push = settings.cells.push,
                       .push_radius = settings.cells.push_radius};
  if (settings.pose == StartPose::kSettled) scene.rig.start = scene.hanging;
  warn_of_stretch(scene, settings, diagnostics);
  return scene;
}

}  // namespace letterstrings
