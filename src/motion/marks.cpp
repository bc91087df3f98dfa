#include "motion/marks.h"

#include "base/portable_math.h"
#include "base/timing.h"

namespace letterstrings {

void place_marks(const Scene& scene, Pose& pose) {
  pose.marks.clear();
  pose.marks.reserve(scene.marks.size());
  pose.shown.assign(scene.figures.size(), false);
  for (int i = 0; i < std::ssize(scene.marks); ++i) {
    const Mark& mark = scene.marks[i];
    const MarkState state = pose.state_of(i);
    const Vec2 attached = mark.node < 0 ? mark.home : pose.nodes[mark.node];
    pose.marks.push_back(state.attached() ? attached : state.position);
    if (!state.hidden() || state.wash > 0) pose.shown[mark.figure] = true;
  }
}

namespace {

Vec2 stirred(const Scene& scene, const Mark& cell, double tick, std::optional<Vec2> pointer,
             const Body& body) {
  const Figure& figure = scene.figures[cell.figure];
  const CellMotion& motion = scene.cell_motion;
  const double angle = motion.wobble_frequency * to_seconds(tick) + cell.phase;
  Vec2 position = body.placed(figure, cell.home) +
                  Vec2{1, 0.6} * (motion.wobble.at(tick) / figure.density * portable::sin(angle));
  const Vec2 away = cell.home - pointer.value_or(cell.home);
  if (const double d = length(away); d > 0.01 && d < motion.push_radius) {
    position += away * (motion.push.at(tick) * (1 - d / motion.push_radius) / d);
  }
  return position;
}

}  // namespace

Vec2 stirred(const Scene& scene, const Mark& cell, const World& world) {
  return stirred(scene, cell, world.tick, world.pointer.position, world.body.now);
}

void stir_cells(const Scene& scene, Pose& pose) {
  for (const Figure& figure : scene.figures) {
    for (const int i : figure.cells.each()) {
      if (pose.state_of(i).attached())
        pose.marks[i] = stirred(scene, scene.marks[i], pose.tick, pose.pointer, pose.body);
    }
  }
}

namespace {

/// The node that is there for this mark alone; -1 for a cell that is no yarn.
int own_node(const Scene& scene, const World& world, int index) {
  const Mark& mark = scene.marks[index];
  if (mark.thread >= 0) return scene.rig.index({mark.thread, mark.row});
  const Figure& figure = scene.figures[mark.figure];
  if (figure.yarn_nodes.count == 0) return -1;
  const int node = figure.yarn_node(index);
  return world.solver.mode(node) == NodeMode::kDormant ? -1 : node;
}

void put_to_sleep(const Scene& scene, World& world, int mark) {
  const int node = own_node(scene, world, mark);
  if (node < 0) return;
  world.solver.set_mode(node, NodeMode::kDormant);
  world.has_loose_ends = true;
}

}  // namespace

MarkState as_drawn(const Scene& scene, const World& world, int index) {
  MarkState state = world.marks[index];
  if (!state.attached()) return state;
  const Mark& mark = scene.marks[index];
  state.right = right_of(mark, world.solver.positions(), world.solver.links());
  state.position =
      shift_of(mark, state.right) +
      (mark.node >= 0 ? world.solver.positions()[mark.node] : stirred(scene, mark, world));
  return state;
}

Vec2 velocity_of(const Scene& scene, const World& world, int mark) {
  if (world.marks[mark].where == MarkState::Where::kLoose)
    return world.debris.grains[mark].velocity;
  const int node = own_node(scene, world, mark);
  return node < 0 ? Vec2{} : world.solver.velocity(node);
}

void loosen(const Scene& scene, World& world, int mark) {
  world.debris.grains[mark] = {.velocity = velocity_of(scene, world, mark)};
  world.marks[mark] = as_drawn(scene, world, mark);
  world.marks[mark].where = MarkState::Where::kLoose;
  world.marks[mark].strung_to = -1;
  put_to_sleep(scene, world, mark);
}

void hide(const Scene& scene, World& world, int mark) {
  world.marks[mark] = as_drawn(scene, world, mark);
  world.marks[mark].where = MarkState::Where::kHidden;
  world.debris.grains[mark] = {};
  put_to_sleep(scene, world, mark);
}

std::vector<int> letters_in_view(const Scene& scene, const World& world) {
  std::vector<int> letters;
  for (int i = 0; i < std::ssize(scene.marks); ++i) {
    if (!world.marks[i].hidden() && scene.marks[i].form == Mark::Form::kLetter)
      letters.push_back(i);
  }
  return letters;
}

void drop_cords(const Scene& scene, World& world, const std::function<Vec2(Vec2)>& push) {
  for (const Figure& figure : scene.figures) {
    if (figure.cords.count == 0) continue;
    for (const int node : figure.nodes.each()) {
      if (world.solver.mode(node) == NodeMode::kDormant) continue;
      const Vec2 position = world.solver.positions()[node];
      world.solver.set_mode(node, NodeMode::kFree);
      world.solver.place(node, position, world.solver.velocity(node) + push(position));
      world.has_loose_ends = true;
    }
  }
}

void settle_in(const Scene& scene, World& world, const Figure& figure) {
  for (const int mark : figure.marks().each()) world.marks[mark] = {};
  for (const int link : figure.links.each()) world.solver.switch_link(link, true);
  for (const int node : figure.nodes.each()) {
    world.solver.set_mode(node, scene.rig.modes[node]);
    world.solver.place(node, scene.hanging[node], {});
  }
}

void fade_washes(World& world) {
  constexpr float kFade = 0.2F;  // The share of the whole, a tick.
  for (MarkState& state : world.marks) {
    if (!state.attached()) state.wash = std::max(0.0F, state.wash - kFade);
  }
}

void measure_travel(World& world) {
  for (std::size_t i = 0; i < world.marks.size(); ++i) {
    MarkState& state = world.marks[i];
    std::optional<Vec2>& last = world.last_places[i];
    if (state.attached() || state.hidden()) {
      last.reset();
      continue;
    }
    state.travel = state.position - last.value_or(state.position);
    last = state.position;
  }
}

double flying_depth(const Figure& figure, double chance) {
  constexpr double kFarShare = 0.62;
  if (figure.is_original) return 0;
  const double near = (chance - kFarShare) / (1 - kFarShare);
  return near < 0 ? chance / kFarShare - 1 : near * near * near;
}

Random random_for(const Scene& scene, int mark, const TimedEffect& effect) {
  return {scene.seed, "effect", mark - scene.figures[scene.marks[mark].figure].cells.first,
          effect.span.start};
}

bool is_lost(const World& world, Vec2 point, double size) {
  return is_lost(world, point, size, world.solver.physics().gravity);
}

bool is_lost(const World& world, Vec2 point, double size, double gravity) {
  const Rect seen = world.visible.grown(2 * size, 2 * size);
  return (gravity >= 0 && point.y > seen.bottom) || (gravity <= 0 && point.y < seen.top);
}

}  // namespace letterstrings
