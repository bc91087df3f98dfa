#include <algorithm>

#include "motion/effects.h"
#include "motion/marks.h"

namespace letterstrings {
namespace {

// The crumbling edge. Its depths are shares of the figure's height.
constexpr double kCrackSlope = 0.7;  ///< On either side of a held thread.
constexpr double kSeamEms = 3;       ///< The width of a strip that crumbles early or late as one.
constexpr double kSeamDepth = 0.07;
constexpr double kLetterDepth = 0.05;

constexpr Vec2 kCrumbPush{2.4, -0.8};  ///< Units a tick: the spread across, and the most upwards.
constexpr double kCrumbTumble = 0.22;  ///< Radians a tick.

struct Crumb {
  double time = 0;  ///< From 0 to 1.
  int mark = 0;
};

/// Letters crumble from the bottom up, along a ragged edge that is highest over a thread in the
/// hand. The list is in reverse order, so that the next to go is at its back.
std::vector<Crumb> crumbs_of(const Scene& scene, const World& world, const TimedEffect& effect) {
  const Figure& figure = scene.figures[effect.figure];
  std::vector<Crumb> crumbs;
  Rect box;
  const std::optional<NodeId> held = world.solver.held();
  const double crack = held ? scene.hanging[scene.rig.threads[held->thread].first].x : 0;
  for (const int mark : letters_in_view(scene, world)) {
    if (scene.marks[mark].figure != effect.figure) continue;
    const Vec2 at = as_drawn(scene, world, mark).position;
    const double seam = Random(scene.seed, "seam",
                               round_to_int(std::clamp(at.x / (kSeamEms * figure.em), -1e6, 1e6)))
                            .next();
    const double depth =
        (effect.from ? -figure.subject.height() * turn_from(*effect.from, figure.subject, at)
                     : at.y - (held ? kCrackSlope * std::abs(at.x - crack) : 0)) +
        figure.subject.height() *
            (kSeamDepth * seam + kLetterDepth * random_for(scene, mark, effect).next());
    crumbs.push_back({depth, mark});
    box.include({0, depth});
  }
  std::stable_sort(crumbs.begin(), crumbs.end(),
                   [](const Crumb& a, const Crumb& b) { return a.time < b.time; });
  // Partly by count, or the threads would take up half the time.
  for (std::size_t i = 0; i < crumbs.size(); ++i) {
    const double by_height = (box.bottom - crumbs[i].time) / std::max(box.height(), 1e-9);
    crumbs[i].time = mix(1 - double(i) / double(crumbs.size()), by_height, 0.3);
  }
  return crumbs;
}

}  // namespace

void start(const Scene& scene, World& world, const TimedEffect& effect,
           const TimedEffect::Crumble& /*crumble*/) {
  start_heap(scene, world, scene.figures[effect.figure]);
  drop_cords(scene, world);
  world.effects.emplace_back([effect, crumbs = crumbs_of(scene, world, effect)](
                                 const Scene& same_scene, World& now) mutable {
    for (; !crumbs.empty() &&
           (crumbs.back().time <= eased_progress(effect, now) || now.tick >= effect.span.end);
         crumbs.pop_back()) {
      const int mark = crumbs.back().mark;
      if (now.marks[mark].hidden() || now.marks[mark].where == MarkState::Where::kLoose) continue;
      Random random = random_for(same_scene, mark, effect);
      const Vec2 push{kCrumbPush.x * random.centred(), kCrumbPush.y * random.next()};
      let_fall(same_scene, now, mark, Grain::Phase::kFalling, push, kCrumbTumble, random);
    }
    return !crumbs.empty();
  });
}

}  // namespace letterstrings
