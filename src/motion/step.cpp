#include "motion/step.h"

#include <algorithm>
#include <utility>

#include "motion/effects.h"
#include "motion/marks.h"
#include "motion/player.h"

namespace letterstrings {
namespace {

/// A story ends on a twin of its first figure, whose threads that one now takes over.
void rewind(const Scene& scene, World& world) {
  const Figure& first = scene.figures.front();
  const Figure& last = scene.figures[world.figure];
  const Simulation ending = world.solver;
  world.solver.reset();
  clear_stage(scene, world);
  if (scene.timeline.starts_empty) return put_away(world, first);
  for (int i = 0; i < std::min(first.nodes.count, last.nodes.count); ++i) {
    const int node = last.nodes.first + i;
    world.solver.place(first.nodes.first + i, ending.positions()[node], ending.velocity(node));
  }
  if (last.threads.contains(world.cursor.lit_thread)) world.cursor.lit_thread -= last.threads.first;
}

Events apply_buttons(const Scene& scene, World& world) {
  const std::vector<PointerAction>& actions = world.pointer.actions;
  const Events events{
      .miss = world.solver.act(world.pointer),
      .jumped = std::any_of(actions.begin(), actions.end(), [](const PointerAction& action) {
        return action.type == PointerAction::Type::kReset;
      })};
  if (events.jumped) {
    clear_stage(scene, world);
    world.body = {};
  }
  return events;
}

void move_roots(const Scene& scene, World& world) {
  for (const Root& root : scene.roots) {
    if (world.solver.mode(root.node) != NodeMode::kPinned) continue;
    const Mark& cell = scene.marks[root.cell];
    const Vec2 now = stirred(scene, cell, world);
    world.solver.place(root.node, scene.hanging[root.node] + (now - cell.home), {});
  }
}

/// A thread that was far from its place is about to move fast, even if it is dropped from rest.
void report_letting_go(const Scene& scene, World& world, NodeId id) {
  constexpr double kSpeedPerUnitAway = 0.08;
  const int node = scene.rig.index(id);
  const Vec2 position = world.solver.positions()[node];
  const double speed = length(world.solver.velocity(node)) +
                       kSpeedPerUnitAway * distance(position, scene.hanging[node]);
  world.happenings.push_back(
      {.kind = Happening::Kind::kLetGo, .x = position.x, .node = id, .speed = speed});
}

/// Cards keep their own time, and only tell the world what can be heard of them.
void report_cards(const Scene& scene, World& world) {
  using Heard = Happening::Kind;
  const std::vector<CardCue>& cards = scene.timeline.cards;
  const double x = scene.figures[world.figure].extent.centre().x;
  const auto first = std::ranges::partition_point(
      cards, [&](const CardCue& cue) { return cue.leaves < world.tick; });
  for (auto cue = first; cue != cards.end() && cue->caught <= world.tick + CardCue::kTicksToCatch;
       ++cue) {
    const CardEntrance entrance = cue->card.entrance;
    if (world.tick == cue->caught && entrance != CardEntrance::kRise)
      world.happenings.push_back({Heard::kCaught, x, static_cast<int>(cue - cards.begin())});
    if (world.tick == cue->caught + CardCue::kTicksToRest && entrance == CardEntrance::kCount)
      world.happenings.push_back({Heard::kArrived, x});
    if (world.tick == cue->leaves && falls(entrance))
      world.happenings.push_back({Heard::kSnapped, x});
  }
}

void change_forces(const Scene& scene, World& world) {
  if (scene.forces.empty()) return;
  Physics physics = world.solver.physics();
  for (const auto& [field, value] : scene.forces) physics.*field = value.at(world.tick);
  physics.damping = std::clamp(physics.damping, 0.0, 1.0);  // An ease may overshoot.
  world.solver.set_physics(physics);
}

void start_due_effects(const Scene& scene, World& world) {
  const std::vector<TimedEffect>& effects = scene.timeline.effects;
  while (world.next_effect < effects.size() && effects[world.next_effect].span.start < world.tick) {
    const TimedEffect& effect = effects[world.next_effect++];
    world.note_change();
    std::visit([&](const auto& what) { start(scene, world, effect, what); }, effect.what);
  }
}

void run_effects(const Scene& scene, World& world) {
  if (scene.changes) {
    fade_washes(world);
    cut_along_blade(scene, world);
    tear_links(scene, world);
    unravel_by_pulling(scene, world);
    move_debris(scene, world);
  }
  std::vector<RunningEffect> running = std::exchange(world.effects, {});
  for (RunningEffect& effect : running) {
    if (effect(scene, world)) world.effects.push_back(std::move(effect));
  }
  if (scene.changes) {
    tend_yarn(scene, world);
    retire_fallen(scene, world);
    measure_travel(world);
  }
}

}  // namespace

Events play(const Scene& scene, World& world, const Timeline& timeline) {
  world.player = PointerPlayer(timeline);
  world.pointer = world.player.next(world.solver);
  show_at_once(world.cursor, world.pointer);
  return apply_buttons(scene, world);
}

Events open_round(const Scene& scene, World& world) {
  if (std::exchange(world.first_change, std::nullopt)) rewind(scene, world);
  world.tick = 0;
  world.next_effect = 0;
  world.solver.set_physics(scene.physics);
  return play(scene, world, scene.timeline);
}

Events step(const Scene& scene, World& world) {
  scene.cancellation.check();
  ++world.tick;
  if (scene.changes) world.visible = scene.visible_during({world.tick, world.tick});
  change_forces(scene, world);
  start_due_effects(scene, world);
  const std::optional<Vec2> was_at = world.pointer.position;
  const std::optional<NodeId> was_held = world.solver.held();
  world.pointer = world.player.next(world.solver);
  world.pointer.arrives = world.pointer.arrives || !was_at;
  move_body(scene, world);
  move_roots(scene, world);
  world.solver.advance(world.tick, world.pointer);
  Events events = apply_buttons(scene, world);
  if (was_held && !world.solver.held() && !events.jumped)
    report_letting_go(scene, world, *was_held);
  if (!world.pointer.arrives) report_brushes(scene, world, *was_at);
  run_effects(scene, world);
  report_cards(scene, world);
  events.happenings = std::exchange(world.happenings, {});
  follow(world.cursor, world.pointer, world.solver.held());
  return events;
}

}  // namespace letterstrings
