#include <algorithm>

#include "motion/effects.h"
#include "motion/marks.h"

namespace letterstrings {
namespace {

/// The y by which something must move to be out of sight, in the direction that things fall.
double way_out(const World& world, Vec2 point, double size) {
  const Rect seen = world.visible.grown(0, 2 * size);
  return world.solver.physics().gravity < 0 ? std::min(seen.top - point.y, 0.0)
                                            : std::max(seen.bottom - point.y, 0.0);
}

/// Moves a figure's loose letters `share` of their way out, and hides them once they are.
void hurry_letters(const Scene& scene, World& world, const Figure& figure, double share) {
  for (const int mark : figure.marks().each()) {
    MarkState& state = world.marks[mark];
    if (state.where != MarkState::Where::kLoose) continue;
    state.position.y +=
        share * way_out(world, state.position, scene.marks[mark].size * state.scale);
    if (share == 1) hide(scene, world, mark);
  }
}

/// Hurries a figure's dropped cords out. They move as one so that they keep their shape.
void hurry_cords(const Scene& scene, World& world, const Figure& figure, double share) {
  if (figure.cords.count == 0) return;
  Simulation& solver = world.solver;
  double way = 0;
  for (const int node : figure.nodes.each()) {
    if (solver.mode(node) != NodeMode::kFree) continue;
    way = std::ranges::max(way, way_out(world, solver.positions()[node], 4 * figure.cord_width), {},
                           [](double y) { return std::abs(y); });
  }
  for (const int node : figure.nodes.each()) {
    if (solver.mode(node) != NodeMode::kFree) continue;
    solver.place(node, solver.positions()[node] + Vec2{0, share * way}, solver.velocity(node));
    if (share == 1) hide(scene, world, figure.mark_of(node));
  }
}

}  // namespace

void start(const Scene& /*scene*/, World& world, const TimedEffect& effect,
           const TimedEffect::Clear& /*clear*/) {
  world.effects.emplace_back([effect, done = 0.0](const Scene& scene, World& now) mutable {
    // The letters gather speed evenly, as if they had grown heavier.
    const double due =
        effect.ease ? eased_progress(effect, now) : eased(Ease::kIn, progress(effect, now));
    const double share = due == 1 ? 1 : (due - done) / (1 - done);
    done = due;
    for (const Figure& earlier : std::span(scene.figures).first(effect.figure)) {
      hurry_letters(scene, now, earlier, share);
      hurry_cords(scene, now, earlier, share);
    }
    return due < 1;
  });
}

}  // namespace letterstrings
