#include "layout/anchors.h"

#include <algorithm>
#include <map>

namespace letterstrings {
namespace {

/// The lowest cell of each column that has any, from left to right.
std::vector<const Mark*> lower_edge(const std::vector<Mark>& cells) {
  std::map<int, const Mark*> lowest;
  for (const Mark& cell : cells) lowest[cell.column] = &cell;  // Cells come row by row.
  std::vector<const Mark*> edge;
  edge.reserve(lowest.size());
  for (const auto& entry : lowest) edge.push_back(entry.second);
  return edge;
}

/// Without the cells high inside an arch, whose threads would fill the opening. Each run of
/// neighbouring columns is judged by itself, so that every piece of the shape keeps some.
std::vector<const Mark*> without_arches(const std::vector<const Mark*>& edge, int rows) {
  const auto joins = [&](std::size_t i) { return edge[i]->column == edge[i - 1]->column + 1; };
  std::vector<int> lowest_on_right(edge.size());
  for (std::size_t i = edge.size() - 1; i > 0; --i) {
    if (joins(i)) lowest_on_right[i - 1] = std::max(lowest_on_right[i], edge[i]->row);
  }
  std::vector<const Mark*> kept;
  int lowest_on_left = 0;
  for (std::size_t i = 0; i < edge.size(); ++i) {
    lowest_on_left = i > 0 && joins(i) ? std::max(lowest_on_left, edge[i - 1]->row) : 0;
    if (std::min(lowest_on_left, lowest_on_right[i]) - edge[i]->row <= 0.3 * rows)
      kept.push_back(edge[i]);
  }
  return kept;
}

/// Without the cells on steep flanks, where a thread would run along the outline and blur it.
std::vector<const Mark*> without_flanks(const std::vector<const Mark*>& edge) {
  constexpr int kNear = 3;
  std::vector<const Mark*> kept;
  for (int i = 0; i < std::ssize(edge); ++i) {
    const auto first = edge.begin() + std::max(0, i - kNear);
    const auto end = edge.begin() + std::min<std::ptrdiff_t>(std::ssize(edge), i + kNear + 1);
    const auto far_below = [&](const Mark* other) {
      return std::abs(other->column - edge[i]->column) <= kNear &&
             other->row >= edge[i]->row + kNear;
    };
    if (std::none_of(first, end, far_below)) kept.push_back(edge[i]);
  }
  return kept;
}

/// One anchor in each equal share of the edge. Gaps between pieces have no columns, so every piece
/// gets its part. Within a share, low cells near the middle are best.
std::vector<const Mark*> spread_anchors(const std::vector<const Mark*>& edge, int count) {
  std::vector<const Mark*> anchors;
  const double share = static_cast<double>(edge.size()) / count;
  for (int thread = 0; thread < count; ++thread) {
    const double middle = (thread + 0.5) * share - 0.5;
    const int last = static_cast<int>(edge.size()) - 1;
    int best = std::clamp(round_to_int(middle), 0, last);
    const auto merit = [&](int i) {
      // A column has only so much to gain by being low, or threads would crowd at a point.
      return std::min(edge[i]->row - edge[round_to_int(std::max(middle, 0.0))]->row, 8) -
             2.5 * std::abs(i - middle);
    };
    for (int i = std::max(0, round_to_int(middle - 0.3 * share));
         i <= std::min(last, round_to_int(middle + 0.3 * share)); ++i) {
      if (merit(i) > merit(best)) best = i;
    }
    anchors.push_back(edge[best]);
  }
  return anchors;
}

/// Under the cell, and under any other that a first letter there would touch.
Vec2 clear_below(const Mark& cell, const std::vector<const Mark*>& edge,
                 const AnchorRequest& request) {
  const int reach = round_to_int(0.3 * request.clearance / request.pitch.x);
  double lowest = cell.home.y;
  const auto first = std::partition_point(edge.begin(), edge.end(), [&](const Mark* other) {
    return other->column < cell.column - reach;
  });
  for (auto other = first; other != edge.end() && (*other)->column <= cell.column + reach;
       ++other) {
    // Beside a cliff it stays by its cell, rather than hang from nothing.
    if ((*other)->home.y < cell.home.y + request.clearance)
      lowest = std::max(lowest, (*other)->home.y);
  }
  return {cell.home.x, lowest + 0.5 * request.pitch.y + 0.5 * request.clearance};
}

}  // namespace

std::vector<Anchorage> choose_anchors(const std::vector<Mark>& cells, const AnchorRequest& request,
                                      const FigureSpec& spec, Diagnostics& diagnostics) {
  const std::vector<const Mark*> edge = lower_edge(cells);
  const int columns = static_cast<int>(edge.size());
  const auto on_cell = [&](const Mark* cell) {
    return Anchorage{request.clearance > 0 ? clear_below(*cell, edge, request) : cell->home,
                     static_cast<int>(cell - cells.data())};
  };
  const ThreadSpec& wanted = spec.threads;
  std::vector<Anchorage> anchors;
  for (const Anchor& anchor : wanted.anchors) {
    anchors.push_back(anchor.across ? on_cell(edge[round_to_int(*anchor.across * (columns - 1))])
                                    : Anchorage{anchor.point});
  }
  if (anchors.empty()) {
    const int suited = std::clamp(round_to_int(columns * request.pitch.x / request.spacing),
                                  std::min(3, columns), 9);
    const int count = wanted.count.value_or(request.phrases > 0 ? request.phrases : suited);
    if (count > columns) {
      diagnostics.warn(spec.places.of("threads.count"),
                       "{} threads share the shape's {} columns, so some hang from the same cell",
                       count, columns);
    }
    const std::vector<const Mark*> clear =
        without_flanks(without_arches(edge, cells.back().row + 1));
    for (const Mark* cell :
         spread_anchors(std::ssize(clear) >= 3 * std::int64_t{count} ? clear : edge, count))
      anchors.push_back(on_cell(cell));
  } else if (wanted.count && *wanted.count != std::ssize(anchors)) {
    refuse(spec.places.of("threads.count"), "threads.count is {}, but threads.anchors lists {}",
           *wanted.count, anchors.size());
  }
  std::stable_sort(anchors.begin(), anchors.end(),
                   [](const Anchorage& a, const Anchorage& b) { return a.point.x < b.point.x; });
  return anchors;
}

}  // namespace letterstrings
