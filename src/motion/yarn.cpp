// Treats a shape as knitting. Row by row from the bottom, each cell goes to the strand that starts
// nearest in x, and a strand takes each row from the end that is nearer to its last stitch. That
// gives a path which runs to and fro, with few long jumps. Every cell has a spare node and link in
// the solver. Drawing a stitch out pins its node, ties it to the strand's top with a slack link,
// and frees that top. So the yarn always hangs from the edge of what is left. A new link starts at
// the distance that it spans and changes length slowly, so that it does not jerk the yarn.

#include "motion/yarn.h"

#include <algorithm>
#include <map>

#include "motion/marks.h"

namespace letterstrings {
namespace {

std::vector<Strand> strands_along_edge(const Scene& scene, int index) {
  const Figure& figure = scene.figures[index];
  const int count = std::clamp(round_to_int(figure.subject.width() / 60), 1, 9);
  std::map<int, Vec2> lowest;
  for (const int cell : figure.cells.each()) {
    const Vec2 home = scene.marks[cell].home;
    const int share = std::clamp(
        static_cast<int>(count * (home.x - figure.subject.left) / figure.subject.width()), 0,
        count - 1);
    lowest[share] = {figure.subject.left + (share + 0.5) * figure.subject.width() / count, home.y};
  }
  std::vector<Strand> strands;
  strands.reserve(lowest.size());
  for (const auto& entry : lowest) strands.push_back({.figure = index, .start = entry.second});
  return strands;
}

/// The strand that starts nearest to `x`. `active` is keyed by x, and must not be empty.
Strand* nearest(const std::multimap<double, Strand*>& active, double x) {
  const auto right = active.lower_bound(x);
  if (right == active.begin()) return right->second;
  const auto left = std::prev(right);
  return right == active.end() || x - left->first < right->first - x ? left->second : right->second;
}

void add_row(const Scene& scene, Strand& strand, std::vector<int> cells, double height,
             double rise) {
  const double x =
      strand.stitches.empty() ? strand.start.x : scene.marks[strand.stitches.back().cell].home.x;
  if (std::abs(scene.marks[cells.back()].home.x - x) <
      std::abs(scene.marks[cells.front()].home.x - x))
    std::reverse(cells.begin(), cells.end());
  for (std::size_t i = 0; i < cells.size(); ++i)
    strand.stitches.push_back({cells[i], height + rise * double(i) / double(cells.size())});
}

/// The yarn's letters stand along it, the right way up as they were in their row.
void follow_node(const Scene& scene, World& world, int cell) {
  const Figure& figure = scene.figures[scene.marks[cell].figure];
  MarkState& state = world.marks[cell];
  const int node = figure.yarn_node(cell);
  state.position = world.solver.positions()[node];
  // Yarn has no spring, so it does not recoil over the shape when a hard pull lets go.
  if (const Vec2 velocity = world.solver.velocity(node);
      velocity.y * world.solver.physics().gravity < 0)
    world.solver.place(node, state.position, {velocity.x, 0.3 * velocity.y});
  state.scale = static_cast<float>(mix(state.scale, yarn_em(figure) / figure.em, 0.09));
  const int index = figure.yarn_link(cell);
  if (!world.solver.is_live(index)) {
    state.strung_to = -1;
    return;
  }
  Link link = world.solver.link(index);
  const Vec2 along = unit_or(world.solver.positions()[link.to] - state.position, state.right);
  const double sense = along.x * state.right.x + along.y * state.right.y < 0 ? -1 : 1;
  state.right = unit_or(mix(state.right, along * sense, 0.3), state.right);
  // The link changes length slowly, or one that spans a hole would crack the yarn like a whip.
  const double rest =
      std::clamp(yarn_spacing(figure), link.rest - 0.3 * figure.em, link.rest + 0.05 * figure.em);
  if (rest == link.rest) return;
  link.rest = rest;
  world.solver.tie(index, link);
}

}  // namespace

std::vector<Strand> strands_for(const Scene& scene, int figure, const std::vector<int>& threads) {
  if (threads.empty()) return strands_along_edge(scene, figure);
  std::vector<Strand> strands;
  for (const int thread : threads) {
    const int anchor = scene.rig.threads[thread].first;
    strands.push_back(
        {.figure = figure, .thread = thread, .start = scene.hanging[anchor], .top = anchor});
  }
  if (scene.figures[figure].is_original) return strands;
  // A few threads would each have a broad band to knit, which would not look like yarn.
  constexpr double kMostGap = 34;  // Units.
  for (const Strand& spare : strands_along_edge(scene, figure)) {
    const auto is_near = [&](int thread) {
      return std::abs(scene.hanging[scene.rig.threads[thread].first].x - spare.start.x) < kMostGap;
    };
    if (std::ranges::none_of(threads, is_near)) strands.push_back(spare);
  }
  return strands;
}

void share_out(const Scene& scene, const std::vector<int>& cells, Sharing sharing,
               std::vector<Strand>& strands) {
  std::vector<Strand*> waiting;
  for (Strand& strand : strands) {
    strand.stitches.clear();
    strand.drawn = 0;
    waiting.push_back(&strand);
  }
  std::stable_sort(waiting.begin(), waiting.end(),
                   [](const Strand* a, const Strand* b) { return a->start.y < b->start.y; });
  std::map<int, std::vector<int>, std::greater<>> rows;
  for (const int cell : cells) rows[scene.marks[cell].row].push_back(cell);
  std::multimap<double, Strand*> active;
  double height = 0;
  for (const auto& [number, row] : rows) {
    const Figure& figure = scene.figures[scene.marks[row.front()].figure];
    const double reach = scene.marks[row.front()].home.y - figure.pitch.y;
    // One that has begun already, or is being pulled, goes on from the bottom.
    for (; !waiting.empty() && (active.empty() || sharing == Sharing::kFromTheBottom ||
                                waiting.back()->start.y >= reach);
         waiting.pop_back())
      active.emplace(waiting.back()->start.x, waiting.back());
    std::map<Strand*, std::vector<int>> shares;
    for (const int cell : row) shares[nearest(active, scene.marks[cell].home.x)].push_back(cell);
    // A long row takes longer, though not in proportion, so that the edge rises steadily.
    const double rise = 0.5 / double(rows.size()) + 0.5 * double(row.size()) / double(cells.size());
    for (auto& [strand, share] : shares) add_row(scene, *strand, std::move(share), height, rise);
    height += rise;
  }
}

double yarn_em(const Figure& figure) {
  // A solid shape has few letters for its weight, so they grow more once they have lost their
  // ground.
  const double least = figure.solid && figure.entries.empty() ? 1.3 : 1;
  return std::clamp(0.8 * figure.thread_em, least * figure.em, 1.7 * figure.em);
}

void draw_out(const Scene& scene, World& world, Strand& strand) {
  const Figure& figure = scene.figures[strand.figure];
  const int cell = strand.stitches[strand.drawn++].cell;
  if (!world.marks[cell].attached()) return;
  const int node = figure.yarn_node(cell);
  const Vec2 position = as_drawn(scene, world, cell).position;
  world.tally(Happening::Kind::kUnravelled, position.x);
  world.solver.set_mode(node, NodeMode::kPinned);
  world.solver.place(node, position, {});
  if (strand.top >= 0 && world.solver.mode(strand.top) != NodeMode::kDormant) {
    world.solver.tie(figure.yarn_link(cell),
                     {.from = node,
                      .to = strand.top,
                      .rest = distance(position, world.solver.positions()[strand.top]),
                      .slack = true});
    world.marks[cell].strung_to = figure.nodes.contains(strand.top)
                                      ? figure.mark_of(strand.top)
                                      : figure.cells.first + strand.top - figure.yarn_nodes.first;
  }
  let_go(scene, world, strand);
  strand.top = node;
  strand.yarn.push_back(cell);
  strand.length += yarn_spacing(figure);
}

void let_go(const Scene& scene, World& world, Strand& strand) {
  world.note_change();
  world.has_loose_ends = true;
  const int top = std::exchange(strand.top, -1);
  if (top < 0 || world.solver.mode(top) != NodeMode::kPinned) return;
  world.solver.set_mode(top, NodeMode::kFree);
  if (strand.yarn.empty() || !world.marks[strand.yarn.back()].attached()) return;
  MarkState& state = world.marks[strand.yarn.back()];
  state = as_drawn(scene, world, strand.yarn.back());
  state.where = MarkState::Where::kYarn;
}

void tend_yarn(const Scene& scene, World& world) {
  for (Strand& strand : world.strands) {
    const double size = yarn_em(scene.figures[strand.figure]);
    std::erase_if(strand.yarn, [&](int cell) {
      if (world.marks[cell].where != MarkState::Where::kYarn) return !world.marks[cell].attached();
      follow_node(scene, world, cell);
      if (!is_lost(world, world.marks[cell].position, 2 * size)) return false;
      hide(scene, world, cell);
      return true;
    });
  }
}

double delayed(double height, const Scene& scene, const Strand& strand, std::optional<Side> from) {
  constexpr double kMostDelay = 0.5;  // As a share of the effect's time.
  if (!from) return height;
  const Rect& box = scene.figures[strand.figure].subject;
  return mix(height, turn_from(*from, box, {strand.start.x, box.centre().y}), kMostDelay);
}

}  // namespace letterstrings
