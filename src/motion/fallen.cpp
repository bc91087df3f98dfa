#include <numeric>

#include "motion/effects.h"
#include "motion/marks.h"

namespace letterstrings {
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
      if (!is_lost(scene, solver.positions()[node], size, solver.physics().gravity))
        seen[pieces.of(node)] = true;
    }
  }
  for (const Figure& figure : scene.figures) {
    for (const int mark : figure.thread_marks.each()) {
      const int piece = pieces.of(scene.marks[mark].node);
      if (world.marks[mark].attached() && !held[piece] && !seen[piece] &&
          is_lost(scene, solver.positions()[scene.marks[mark].node], 0, solver.physics().gravity)) {
        hide(scene, world, mark);
      }
    }
  }
}

}  // namespace letterstrings
