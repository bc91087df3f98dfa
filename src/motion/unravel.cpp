// Unravels a shape, by deciding when each strand draws out its next stitch; the solver does the
// rest. The timed effect sweeps a height from 0 to 1, and draws out every stitch below it. So the
// shape is gone on time, however many cells it has. Pulling goes by length instead: stitches come
// out while the hand is further from the strand's top than the thread and its yarn can reach. Each
// one adds to that reach, so the shape gives as much yarn as the hand takes.

#include <algorithm>

#include "motion/effects.h"

namespace letterstrings {
namespace {

/// Makes sure that the figure's threads have strands. Those of earlier figures may still be
/// falling.
void add_strands(const Scene& scene, World& world, int index) {
  const auto hangs = [&](const Strand& strand) {
    return strand.figure == index && strand.top >= 0 &&
           world.solver.mode(strand.top) == NodeMode::kPinned;
  };
  if (std::any_of(world.strands.begin(), world.strands.end(), hangs)) return;
  std::vector<int> threads;
  for (const int thread : scene.figures[index].threads.each()) {
    if (world.solver.mode(scene.rig.threads[thread].first) == NodeMode::kPinned)
      threads.push_back(thread);
  }
  for (Strand& strand : strands_for(scene, index, threads))
    world.strands.push_back(std::move(strand));
}

/// Shares the cells that are left among the strands that `takes_part`.
void reshare(const Scene& scene, World& world, int index, Sharing sharing,
             const std::function<bool(const Strand&)>& takes_part) {
  const Figure& figure = scene.figures[index];
  std::vector<int> cells;
  for (const int cell : figure.cells.each()) {
    const bool is_a_top = world.solver.mode(figure.yarn_node(cell)) != NodeMode::kDormant;
    if (world.marks[cell].attached() && !is_a_top) cells.push_back(cell);
  }
  for (Strand& strand : world.strands) {
    if (strand.figure == index) strand.stitches.resize(strand.drawn = 0);
  }
  const auto first = std::stable_partition(
      world.strands.begin(), world.strands.end(),
      [&](const Strand& strand) { return strand.figure != index || !takes_part(strand); });
  std::vector<Strand> sharers(std::make_move_iterator(first),
                              std::make_move_iterator(world.strands.end()));
  share_out(scene, cells, sharing, sharers);
  std::move(sharers.begin(), sharers.end(), first);
}

/// Whether the shape is gone from round the strand's top.
bool is_undermined(const Strand& strand, const World& world, const Figure& figure, double edge) {
  return strand.top >= 0 &&
         world.solver.positions()[strand.top].y > edge + figure.pitch.y + 0.6 * figure.thread_em;
}

bool advance(const Scene& scene, World& world, const TimedEffect& effect) {
  // Slow at first, and then it runs by itself.
  const double t = eased_progress(effect, world);
  const double height = t * mix(0.35, 1, t);
  double head_start = effect.from ? 1 : 0;  // The first strand starts at once.
  for (const Strand& strand : world.strands) {
    if (strand.figure == effect.figure && !strand.stitches.empty())
      head_start = std::min(head_start, delayed(0, scene, strand, effect.from));
  }
  head_start *= 1 - t;
  double edge = std::numeric_limits<double>::lowest();  // The y of the lowest stitch left.
  for (Strand& strand : world.strands) {
    if (strand.figure != effect.figure) continue;
    while (strand.drawn < strand.stitches.size() &&
           (delayed(strand.stitches[strand.drawn].height, scene, strand, effect.from) - head_start <
                height ||
            t == 1))
      draw_out(scene, world, strand);
    if (strand.drawn < strand.stitches.size())
      edge = std::max(edge, scene.marks[strand.stitches[strand.drawn].cell].home.y);
  }
  for (Strand& strand : world.strands) {
    if (strand.figure != effect.figure || strand.drawn < strand.stitches.size()) continue;
    if (!strand.stitches.empty() ||
        is_undermined(strand, world, scene.figures[effect.figure], edge))
      let_go(scene, world, strand);
  }
  return t < 1;
}

}  // namespace

void start(const Scene& scene, World& world, const TimedEffect& effect,
           const TimedEffect::Unravel& unravel) {
  add_strands(scene, world, effect.figure);
  const auto is_named = [&](const Strand& strand) { return strand.thread == unravel.thread; };
  const bool alone = std::any_of(world.strands.begin(), world.strands.end(), is_named);
  // The thread in the hand starts at once, wherever it hangs.
  for (Strand& strand : world.strands) {
    if (world.solver.held() && strand.thread == world.solver.held()->thread)
      strand.start.y = scene.figures[effect.figure].subject.bottom;
  }
  reshare(scene, world, effect.figure, Sharing::kFromItsStart,
          [&](const Strand& strand) { return !alone || is_named(strand); });
  world.effects.emplace_back(
      [effect](const Scene& same_scene, World& now) { return advance(same_scene, now, effect); });
}

void unravel_by_pulling(const Scene& scene, World& world) {
  const std::optional<NodeId> held = world.solver.held();
  const Figure& figure = scene.figures[world.figure];
  if (!scene.pull_unravels || !held || !figure.threads.contains(held->thread) ||
      !world.effects.empty())
    return;
  const auto of_figure = [&](const Strand& strand) { return strand.figure == world.figure; };
  if (std::none_of(world.strands.begin(), world.strands.end(), of_figure)) {
    add_strands(scene, world, world.figure);
    reshare(scene, world, world.figure, Sharing::kFromTheBottom, of_figure);
  }
  const auto strand = std::find_if(world.strands.begin(), world.strands.end(),
                                   [&](const Strand& each) { return each.thread == held->thread; });
  if (strand == world.strands.end() || strand->top < 0) return;
  const int anchor = scene.rig.threads[held->thread].first;
  double reach = 0;
  for (int node = anchor; node < anchor + held->node; ++node) {
    if (!world.solver.is_live(scene.marks[figure.mark_of(node)].turn.after.link)) return;
    reach += distance(scene.hanging[node], scene.hanging[node + 1]);
  }
  const Vec2 hand = world.solver.positions()[anchor + held->node];
  while (strand->top >= 0 &&
         distance(hand, world.solver.positions()[strand->top]) > 1.02 * reach + strand->length)
    strand->drawn < strand->stitches.size() ? draw_out(scene, world, *strand)
                                            : let_go(scene, world, *strand);
}

}  // namespace letterstrings
