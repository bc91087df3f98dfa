#pragma once

#include "motion/world.h"

/// The ways in which a figure changes.
namespace letterstrings {

// Each is called as its time comes, and adds a `RunningEffect` to the world if it takes time.
void start(const Scene& scene, World& world, const TimedEffect& effect,
           const TimedEffect::Unravel& unravel);
void start(const Scene& scene, World& world, const TimedEffect& effect,
           const TimedEffect::Crumble& crumble);
void start(const Scene& scene, World& world, const TimedEffect& effect,
           const TimedEffect::Burst& burst);
void start(const Scene& scene, World& world, const TimedEffect& effect,
           const TimedEffect::Morph& morph);
void start(const Scene& scene, World& world, const TimedEffect& effect,
           const TimedEffect::Knit& knit);
void start(const Scene& scene, World& world, const TimedEffect& effect,
           const TimedEffect::DrawIn& draw);
void start(const Scene& scene, World& world, const TimedEffect& effect,
           const TimedEffect::Clear& clear);
void start(const Scene& scene, World& world, const TimedEffect& effect,
           const TimedEffect::Cut& cut);

/// Starts a morph into the cells that lie outside `left_out`. Unless that box is empty, the caller
/// must lay the other cells and call `settle_in`.
void start_morph(const Scene& scene, World& world, const TimedEffect& effect, const Rect& left_out);

/// For each node, whether unbroken links lead from it to a pin.
std::vector<bool> tied_nodes(const Scene& scene, const World& world);

// The next five are called every tick.

void unravel_by_pulling(const Scene& scene, World& world);

void cut_along_blade(const Scene& scene, World& world);
void tear_links(const Scene& scene, World& world);
/// Reports each thread that the pointer has crossed since it was at `from`, without holding it.
void report_brushes(const Scene& scene, World& world, Vec2 from);

/// Puts to sleep whatever has lost its hold and left the picture.
void retire_fallen(const Scene& scene, World& world);

/// How far through its time an effect is, from 0 to 1.
inline double progress(const TimedEffect& effect, const World& world) {
  return std::min(1.0,
                  double(world.tick - effect.span.start) / (effect.span.end - effect.span.start));
}

/// `progress` through the effect's ease, if it has one. What has happened cannot be undone, so an
/// ease that overshoots stays at 1 once it gets there.
inline double eased_progress(const TimedEffect& effect, const World& world) {
  constexpr double kPastOvershoot = 0.4;  // By this share of its time, any overshoot has begun.
  const double t = progress(effect, world);
  const Ease ease = effect.ease.value_or(Ease::kLinear);
  const bool overshoots = ease == Ease::kBack || ease == Ease::kSpring;
  return overshoots && t > kPastOvershoot ? 1 : std::min(eased(ease, t), 1.0);
}

}  // namespace letterstrings
