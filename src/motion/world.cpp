#include "motion/world.h"

#include <algorithm>

namespace letterstrings {

World::World(const Scene& scene) : solver(scene.rig, scene.physics), player(scene.timeline) {
  clear_stage(scene, *this);
  if (scene.timeline.starts_empty) put_away(*this, scene.figures.front());
}

void World::tally(Happening::Kind kind, double x) {
  const auto known = std::ranges::find(happenings, kind, &Happening::kind);
  if (known == happenings.end()) return happenings.push_back({kind, x});
  known->x += (x - known->x) / ++known->count;
}

void put_away(World& world, const Figure& figure) {
  for (const int mark : figure.marks().each())
    world.marks[mark] = {.where = MarkState::Where::kHidden, .wash = 0};
  for (const Range nodes : {figure.nodes, figure.yarn_nodes}) {
    for (const int node : nodes.each()) world.solver.set_mode(node, NodeMode::kDormant);
  }
}

void clear_stage(const Scene& scene, World& world) {
  if (!scene.changes) return;
  world.figure = 0;
  world.marks.assign(scene.marks.size(), {});
  world.last_places.assign(scene.marks.size(), std::nullopt);
  world.effects.clear();
  world.strands.clear();
  world.rip = {};
  world.debris = {.grains = std::vector<Grain>(scene.marks.size())};
  world.has_loose_ends = false;
  for (std::size_t later = 1; later < scene.figures.size(); ++later)
    put_away(world, scene.figures[later]);
}

}  // namespace letterstrings
