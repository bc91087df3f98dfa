#include "layout/layout.h"

#include <array>

#include "base/limits.h"
#include "base/portable_math.h"
#include "base/random.h"
#include "layout/kinds.h"
#include "physics/simulation.h"

namespace letterstrings {
namespace {

/// In the order of Kind.
constexpr std::array kKinds = {strings_layout, rope_layout, cloth_layout};

void warn_of_stretch(const Layout& layout, const Settings& settings, Diagnostics& diagnostics) {
  // A rope that is shorter than its span is stretched on purpose.
  if (settings.kind == Kind::kRope && settings.rope.length < 1) return;
  std::vector<double> stretch(layout.rig.start.size());
  std::vector<double> rest(stretch.size());
  for (const Link& link : layout.rig.links) {
    if (link.to != link.from + 1) continue;  // Only links along a thread.
    stretch[link.from] = distance(layout.hanging[link.from], layout.hanging[link.to]) - link.rest;
    rest[link.from] = link.rest;
  }
  double worst = 0;
  for (const auto [first, count] : layout.rig.threads) {
    Vec2 sums;
    for (int node = first; node < first + count; ++node) sums += {stretch[node], rest[node]};
    worst = std::max(worst, sums.x / sums.y);
  }
  if (worst > 0.25) {
    diagnostics.warn(
        {},
        "threads hang {:.0f}% longer than their length; raise the sub-steps with --set "
        "physics.substeps={}",
        worst * 100, std::min(64, 4 * layout.physics.substeps));
  }
}

}  // namespace

void make_periodic(Layout& layout, std::uint32_t seed, int loop_ticks) {
  const double once = portable::kTau / to_seconds(loop_ticks);
  const auto cycles = [&](double frequency) { return std::max(1, round_to_int(frequency / once)); };
  layout.wobble_frequency = once * cycles(layout.wobble_frequency);
  for (int thread = 0; thread < std::ssize(layout.rig.breeze); ++thread) {
    std::vector<Gust>& gusts = layout.rig.breeze[thread];
    for (Gust& gust : gusts) gust.frequency = once * cycles(gust.frequency);
    if (gusts.size() != 1) continue;
    // Most threads now share one frequency, so an overtone keeps them out of step.
    Random random(seed, "overtone", thread);
    const int overtone = cycles(gusts[0].frequency) + 1 + random.below(2);
    gusts.push_back({0.3 * gusts[0].amplitude, once * overtone, portable::kTau * random.next()});
  }
}

void check_work(const Layout& layout, int stiffness, int ticks, const Settings& settings) {
  Physics physics = layout.physics;
  physics.stiffness = std::max(physics.stiffness, stiffness);
  const double work = work_per_tick(layout.rig, physics);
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

Layout make_layout(const Settings& settings, const LayoutAssets& loaded, Diagnostics& diagnostics) {
  LetterSupply supply(settings, loaded);
  Layout layout = kKinds[static_cast<std::size_t>(settings.kind)](
      {settings, loaded.silhouette.get(), supply, diagnostics});
  layout.letters = supply.alphabet().letters();
  supply.alphabet().warn_of_missing(diagnostics);
  layout.cord_width = settings.look.cord_width.value_or(layout.cord_width);
  const Rect stage = Rect{0, 0, 0, 0}.grown(limits::kCoordinate, limits::kCoordinate);
  layout.targets.bounds.include(stage.clamp({layout.extent.left, layout.extent.top}));
  layout.targets.bounds.include(stage.clamp({layout.extent.right, layout.extent.bottom}));
  if (settings.pose == StartPose::kSettled) layout.rig.start = layout.hanging;
  warn_of_stretch(layout, settings, diagnostics);
  return layout;
}

}  // namespace letterstrings
