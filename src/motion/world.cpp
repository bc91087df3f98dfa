#include "motion/world.h"

#include <algorithm>
#include <utility>

#include "motion/cells.h"
#include "motion/cursor.h"

namespace letterstrings {
namespace {

Events apply_buttons(World& world) {
  const std::vector<PointerAction>& actions = world.pointer.actions;
  return {.miss = world.solver.act(world.pointer),
          .jumped = std::any_of(actions.begin(), actions.end(), [](const PointerAction& action) {
            return action.type == PointerAction::Type::kReset;
          })};
}

void move_roots(const Scene& scene, World& world) {
  for (const Root& root : scene.roots) {
    if (world.solver.mode(root.node) != NodeMode::kPinned) continue;
    const Mark& cell = scene.marks[root.cell];
    const Vec2 now =
        stirred(scene, scene.figures[root.figure], cell, world.tick, world.pointer.position);
    world.solver.place(root.node, scene.hanging[root.node] + (now - cell.home), {});
  }
}

/// An effect may start others, which first run a tick later.
void run_effects(const Scene& scene, World& world) {
  std::vector<Effect> running = std::exchange(world.effects, {});
  for (Effect& effect : running) {
    if (effect(scene, world)) world.effects.push_back(std::move(effect));
  }
}

}  // namespace

Events play(World& world, const DragPath& path) {
  world.player = DragPlayer(path);
  world.pointer = world.player.next(world.solver.positions());
  show_at_once(world.cursor, world.pointer);
  return apply_buttons(world);
}

Events open_round(const Scene& scene, World& world) {
  world.tick = 0;
  world.solver.set_physics(scene.physics);
  return play(world, scene.path);
}

Events step(const Scene& scene, World& world) {
  ++world.tick;
  const bool was_away = !world.pointer.position;
  world.pointer = world.player.next(world.solver.positions());
  world.pointer.arrives = world.pointer.arrives || was_away;
  move_roots(scene, world);
  world.solver.advance(world.tick, world.pointer);
  const Events events = apply_buttons(world);
  run_effects(scene, world);
  follow(world.cursor, world.pointer, world.solver.held());
  return events;
}

}  // namespace letterstrings
