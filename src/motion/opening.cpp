#include "motion/opening.h"

#include <algorithm>

#include "base/portable_math.h"
#include "base/random.h"
#include "base/timing.h"

#include "motion/marks.h"

namespace letterstrings {
namespace {

/// Whether the figure that is there is whole and alone; or, if the clip starts empty, nothing
/// shows.
bool is_as_it_began(const Scene& scene, const World& world) {
  if (!world.first_change) return true;
  const bool empty = scene.timeline.starts_empty;
  for (int i = 0; i < std::ssize(scene.marks); ++i) {
    const Mark& mark = scene.marks[i];
    if (mark.figure == world.figure && !empty) {
      if (!world.marks[i].attached()) return false;
    } else if (!world.marks[i].hidden() && scene.draws(mark) &&
               scene.visible.contains(as_drawn(scene, world, i).position)) {
      return false;
    }
  }
  const Figure& figure = scene.figures[world.figure];
  return empty || (std::ranges::all_of(figure.links.each(),
                                       [&](int link) { return world.solver.links()[link]; }) &&
                   std::ranges::all_of(figure.nodes.each(), [&](int node) {
                     return world.solver.mode(node) == scene.rig.modes[node];
                   }));
}

}  // namespace

Opening::Opening(const Scene& scene) : world(scene), events(open_round(scene, world)) {
  Events next_events;
  for (int played = 0; played < unseen_ticks(scene.loop_ticks); played += scene.loop_ticks) {
    if (carried_over) {
      world = *carried_over;
      events = next_events;
    }
    World& round = carried_over.emplace(world);
    while (round.tick < scene.loop_ticks) step(scene, round);
    const std::optional<Vec2> first = world.pointer.position;
    const std::optional<Vec2> last = round.pointer.position;
    pointer_jumps_at_seam = first && (!last || distance(*first, *last) > 0.5);
    first_change = round.first_change.value_or(first_change);
    closes = is_as_it_began(scene, round);
    // A shape that has arrived afresh owes nothing to the round before, so two rounds are enough.
    const bool repeats = round.figure > 0 && played > 0;
    next_events = open_round(scene, round);
    if (!closes || repeats) break;
  }
}

int unseen_ticks(int loop_ticks) {
  // Half a minute damps the start away; a short loop needs more rounds for that than a long one.
  return loop_ticks == 0 ? 0 : loop_ticks * std::max(30 * kTicksPerSecond / loop_ticks + 1, 2);
}

Scene with_whole_cycles(Scene scene) {
  if (scene.loop_ticks == 0) return scene;
  const double once = portable::kTau / to_seconds(scene.loop_ticks);
  const auto cycles = [&](double frequency) { return std::max(1, round_to_int(frequency / once)); };
  scene.cell_motion.wobble_frequency = once * cycles(scene.cell_motion.wobble_frequency);
  for (int thread = 0; thread < std::ssize(scene.rig.breeze); ++thread) {
    std::vector<Gust>& gusts = scene.rig.breeze[thread];
    for (Gust& gust : gusts) gust.frequency = once * cycles(gust.frequency);
    if (gusts.size() != 1) continue;
    // Most threads now share one frequency, so an overtone keeps them out of step.
    Random random(scene.seed, "overtone", thread - scene.figure_of({thread}).threads.first);
    const int overtone = cycles(gusts[0].frequency) + 1 + random.below(2);
    gusts.push_back({0.3 * gusts[0].amplitude, once * overtone, portable::kTau * random.next()});
  }
  return scene;
}

}  // namespace letterstrings
