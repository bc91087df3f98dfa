// Breaks links, by command, by a blade or by strain. A blade breaks each link that its path
// crosses. A link tears when it is longer than a set multiple of its rest length. In a held cloth
// the strain is greatest at the hand, so that rule would only pull out the held node. There the
// strain drives a rip instead: a seeded random walk across the columns, above the hand, which opens
// one column further each way in a tick. Union-find over the live links then gives the pieces, and
// a piece that nothing holds is retired once all of it has left the picture.

#include <numeric>

#include "base/random.h"
#include "motion/effects.h"
#include "motion/marks.h"

namespace letterstrings {
namespace {

void break_link(World& world, int link) {
  if (world.solver.is_live(link))
    world.tally(Happening::Kind::kSnapped,
                world.solver.positions()[world.solver.link(link).from].x);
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
    world.tally(Happening::Kind::kSnapped, world.solver.positions()[node].x);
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

void report_brushes(const Scene& scene, World& world, Vec2 from) {
  const Vec2 to = world.pointer.position.value_or(from);
  if (to == from || !world.pointer.blade.empty()) return;
  const std::optional<NodeId> held = world.solver.held();
  const std::optional<int> spared = held ? held->thread : world.pointer.aimed_at;
  const std::span<const Vec2> nodes = world.solver.positions();
  for (const int thread : scene.figures[world.figure].threads.each()) {
    if (spared && scene.rig.weaves[thread] == scene.rig.weaves[*spared]) continue;
    const auto [first, count] = scene.rig.threads[thread];
    for (int node = first + 1; node < first + count; ++node) {
      // The pointer drives a thread before it, so they are compared as each has moved.
      if (world.solver.mode(node) != NodeMode::kFree ||
          !cross(from + world.solver.velocity(node), to, nodes[node - 1], nodes[node]))
        continue;
      world.happenings.push_back({.kind = Happening::Kind::kBrushed,
                                  .x = to.x,
                                  .node = {thread, node - first},
                                  .speed = distance(from, to)});
      break;
    }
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

namespace {

Rip plan_rip(const Scene& scene, NodeId held) {
  constexpr double kShareAboveHand = 0.45;
  constexpr double kWander = 0.45;  // The chance of stepping a row up or down at each column.
  const int columns = static_cast<int>(scene.rig.threads.size());
  Rip rip{scene.rig.index(held), std::vector<int>(columns), {held.thread, 0}};
  rip.rows[held.thread] = static_cast<int>(kShareAboveHand * held.node);
  Random random(scene.seed, "rip", held.thread, held.node);
  for (const int step : {-1, 1}) {
    for (int column = held.thread + step; column >= 0 && column < columns; column += step) {
      const int turn = random.next() < kWander ? static_cast<int>(random.sign()) : 0;
      rip.rows[column] = std::clamp(rip.rows[column - step] + turn, 0, std::max(held.node - 1, 0));
    }
  }
  return rip;
}

/// Takes the rip a column further each way, and breaks every link that crosses it.
void advance_rip(const Scene& scene, World& world) {
  Rip& rip = world.rip;
  const int first = std::max(rip.torn.first - 1, 0);
  rip.torn = {first, std::min(rip.torn.end() + 1, static_cast<int>(rip.rows.size())) - first};
  const Figure& figure = scene.figures.front();
  const auto is_below = [&](const Mark& mark) { return mark.row > rip.rows[mark.thread]; };
  for (const int index : figure.links.each()) {
    const Mark& from = scene.marks[figure.mark_of(world.solver.link(index).from)];
    const Mark& to = scene.marks[figure.mark_of(world.solver.link(index).to)];
    if (world.solver.is_live(index) && rip.torn.contains(from.thread) &&
        rip.torn.contains(to.thread) && is_below(from) != is_below(to))
      break_link(world, index);
  }
}

}  // namespace

void tear_links(const Scene& scene, World& world) {
  if (!scene.tear) return;
  const std::optional<NodeId> held = world.solver.held();
  const bool rips = scene.rips && (held || world.rip.held >= 0);
  const std::span<const Vec2> nodes = world.solver.positions();
  bool strained = false;
  for (const int index : scene.figures[world.figure].links.each()) {
    const Link& link = world.solver.link(index);
    if (world.solver.is_live(index) && world.solver.mode(link.to) != NodeMode::kGuided &&
        distance(nodes[link.from], nodes[link.to]) > *scene.tear * link.rest) {
      strained = true;
      if (!rips) break_link(world, index);
    }
  }
  if (!rips) return;
  constexpr int kMomentumTicks = 9;
  Rip& rip = world.rip;
  if (strained && held && rip.held != scene.rig.index(*held)) rip = plan_rip(scene, *held);
  rip.ticks_left = strained ? kMomentumTicks : std::max(rip.ticks_left - 1, 0);
  if (rip.ticks_left > 0) advance_rip(scene, world);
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
