#include <numeric>

#include "motion/effects.h"
#include "motion/marks.h"

namespace letterstrings {
namespace {

void break_link(World& world, int link) {
  world.solver.switch_link(link, false);
  world.has_loose_ends = true;
  world.note_change();
}

double side(Vec2 from, Vec2 to, Vec2 point) {
  return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
}

bool cross(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
  return (side(a, b, c) > 0) != (side(a, b, d) > 0) && (side(c, d, a) > 0) != (side(c, d, b) > 0);
}

}  // namespace

void start(const Scene& scene, World& world, const TimedEffect& effect,
           const TimedEffect::Cut& cut) {
  const Figure& figure = scene.figures[effect.figure];
  const int node = cut.below.index;
  if (cut.below.id.node == 0 && world.solver.mode(node) == NodeMode::kPinned) {
    world.solver.set_mode(node, NodeMode::kFree);
    world.has_loose_ends = true;
    return;
  }
  // The link above the node; a top node that is not pinned has only one below.
  const int upper = cut.below.id.node == 0 ? node : node - 1;
  for (const int link : figure.links.each()) {
    if (world.solver.link(link).from == upper && world.solver.link(link).to == upper + 1)
      break_link(world, link);
  }
}

void cut_along_blade(const Scene& scene, World& world) {
  const std::vector<Vec2>& blade = world.pointer.blade;
  const std::span<const Vec2> nodes = world.solver.positions();
  for (int index = 0; !blade.empty() && index < std::ssize(scene.rig.links); ++index) {
    const Link& link = world.solver.link(index);
    if (!world.solver.is_live(index) || world.solver.mode(link.to) == NodeMode::kGuided) continue;
    // Where it was a tick ago too, or a link that moves towards the blade could slip past it.
    const Vec2 from_before = nodes[link.from] - world.solver.velocity(link.from);
    const Vec2 to_before = nodes[link.to] - world.solver.velocity(link.to);
    for (std::size_t i = 1; i < blade.size(); ++i) {
      if (cross(blade[i - 1], blade[i], nodes[link.from], nodes[link.to]) ||
          cross(blade[i - 1], blade[i], from_before, to_before))
        break_link(world, index);
    }
  }
}

void tear_links(const Scene& scene, World& world) {
  if (!scene.tear) return;
  const std::span<const Vec2> nodes = world.solver.positions();
  for (const int index : scene.figures[world.figure].links.each()) {
    const Link& link = world.solver.link(index);
    if (world.solver.is_live(index) && world.solver.mode(link.to) != NodeMode::kGuided &&
        distance(nodes[link.from], nodes[link.to]) > *scene.tear * link.rest) {
      break_link(world, index);
    }
  }
}

namespace {

/// Which nodes hold together.
class Pieces {
 public:
  Pieces(const Scene& scene, const Simulation& solver) : parents_(scene.rig.start.size()) {
    std::iota(parents_.begin(), parents_.end(), 0);
    for (int link = 0; link < std::ssize(scene.rig.links); ++link) {
      if (solver.is_live(link)) parents_[of(solver.link(link).from)] = of(solver.link(link).to);
    }
  }

  int of(int node) {
    while (parents_[node] != node) node = parents_[node] = parents_[parents_[node]];
    return node;
  }

 private:
  std::vector<int> parents_;
};

}  // namespace

std::vector<bool> tied_nodes(const Scene& scene, const World& world) {
  Pieces pieces(scene, world.solver);
  std::vector<bool> tied(scene.rig.start.size());
  for (int node = 0; node < std::ssize(tied); ++node) {
    if (world.solver.mode(node) == NodeMode::kPinned) tied[pieces.of(node)] = true;
  }
  for (int node = 0; node < std::ssize(tied); ++node) tied[node] = tied[pieces.of(node)];
  return tied;
}

void retire_fallen(const Scene& scene, World& world) {
  constexpr int kTicksPerLook = 10;
  if (!world.has_loose_ends || world.tick % kTicksPerLook != 0) return;
  const Simulation& solver = world.solver;
  Pieces pieces(scene, solver);
  std::vector<bool> held(scene.rig.start.size());
  std::vector<bool> seen(held.size());
  for (const Figure& figure : scene.figures) {
    const double size = std::max({figure.em, figure.thread_em, 4 * figure.cord_width});
    for (const int node :
         Range{figure.nodes.first, figure.nodes.count + figure.yarn_nodes.count}.each()) {
      if (solver.mode(node) == NodeMode::kDormant) continue;
      if (solver.mode(node) != NodeMode::kFree) held[pieces.of(node)] = true;
      if (!is_lost(world, solver.positions()[node], size)) seen[pieces.of(node)] = true;
    }
  }
  for (const Figure& figure : scene.figures) {
    for (const int mark : figure.thread_marks.each()) {
      const int piece = pieces.of(scene.marks[mark].node);
      if (world.marks[mark].attached() && !held[piece] && !seen[piece] &&
          is_lost(world, solver.positions()[scene.marks[mark].node], 0)) {
        hide(scene, world, mark);
      }
    }
  }
}

}  // namespace letterstrings
