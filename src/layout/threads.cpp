#include "layout/threads.h"

#include <algorithm>
#include <array>
#include <map>

#include "base/portable_math.h"
#include "base/stage.h"
#include "layout/original_blob.h"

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
std::vector<Vec2> spread_anchors(const std::vector<const Mark*>& edge, int count) {
  std::vector<Vec2> anchors;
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
    anchors.push_back(edge[best]->home);
  }
  return anchors;
}

std::vector<Vec2> choose_anchors(const std::vector<Mark>& cells, double density, int phrases,
                                 const Settings& settings, Diagnostics& diagnostics) {
  const std::vector<const Mark*> edge = lower_edge(cells);
  const int columns = static_cast<int>(edge.size());
  const ThreadSettings& wanted = settings.threads;
  std::vector<Vec2> anchors;
  for (const Anchor& anchor : wanted.anchors) {
    anchors.push_back(anchor.across ? edge[round_to_int(*anchor.across * (columns - 1))]->home
                                    : anchor.point);
  }
  if (anchors.empty()) {
    constexpr double kUnitsPerThread = 58;
    const int suited =
        std::clamp(round_to_int(columns * stage::kShapePitch.x / density / kUnitsPerThread),
                   std::min(3, columns), 9);
    const int count = wanted.count.value_or(phrases > 0 ? phrases : suited);
    if (count > columns) {
      diagnostics.warn(settings.place_of("threads.count"),
                       "{} threads share the shape's {} columns, so some hang from the same cell",
                       count, columns);
    }
    const std::vector<const Mark*> clear =
        without_flanks(without_arches(edge, cells.back().row + 1));
    anchors = spread_anchors(std::ssize(clear) >= 3 * std::int64_t{count} ? clear : edge, count);
  } else if (wanted.count && *wanted.count != std::ssize(anchors)) {
    refuse(settings.place_of("threads.count"), "threads.count is {}, but threads.anchors lists {}",
           *wanted.count, anchors.size());
  }
  std::stable_sort(anchors.begin(), anchors.end(), [](Vec2 a, Vec2 b) { return a.x < b.x; });
  return anchors;
}

std::vector<int> choose_lengths(const std::vector<Vec2>& anchors, const Rect& shape, double link,
                                const Settings& settings) {
  // Long enough that shape and threads together stand about 4:5, and always long enough to swing.
  const double longest = has_original_cells(settings)
                             ? 480
                             : std::clamp(1.12 * shape.width() - shape.height(), 300.0, 440.0);
  const ThreadSettings& wanted = settings.threads;
  int most = wanted.max_length.value_or(std::max(round_to_int(longest / link), 2));
  if (!wanted.max_length) most = std::max(most, wanted.min_length.value_or(0));
  const int least = wanted.min_length.value_or(std::max(2, round_to_int(0.55 * most)));
  if (least > most) {
    refuse(settings.place_of("threads.min_length"),
           "threads.min_length is {}, which is above threads.max_length, {}", least, most);
  }
  // Steps of the golden ratio never give neighbours like lengths.
  const double first = Random(settings.seed, "lengths").next();
  std::vector<int> lengths;
  for (int thread = 0; thread < std::ssize(anchors); ++thread) {
    const double share = std::fmod(
        first + 0.618034 * thread + 0.16 * Random(settings.seed, "length", thread).next(), 1);
    lengths.push_back(round_to_int(mix(least, most, share)));
  }
  return lengths;
}

}  // namespace

Thread curled_thread(Vec2 anchor, int nodes, double size, Random& random) {
  const double turn = random.sign();
  const Vec2 centre =
      anchor + Vec2{40 * turn + 20 * random.centred(), 60 + 30 * random.next()} * size;
  const double growth = 30 + 20 * random.next();
  Thread thread{{anchor}, {}};
  for (int i = 1; i < nodes; ++i) {
    const double along = static_cast<double>(i) / (nodes - 1);
    const Vec2 out = portable::direction(turn * (2.2 * portable::kPi * along - 0.4));
    thread.nodes.push_back(centre + Vec2{out.x, 0.7 * out.y} * ((14 + along * growth) * size));
  }
  thread.breeze.phase = portable::kTau * random.next();
  thread.breeze.frequency = 0.3 + 0.4 * random.next();
  thread.breeze.amplitude = 0.3 + 0.5 * random.next();
  return thread;
}

std::vector<Thread> threads_for(const std::vector<Mark>& cells, double density,
                                const std::vector<int>& phrase_lengths, const Settings& settings,
                                Diagnostics& diagnostics) {
  const std::vector<Vec2> anchors = choose_anchors(
      cells, density, static_cast<int>(phrase_lengths.size()), settings, diagnostics);
  Rect shape;
  for (const Mark& cell : cells) shape.include(cell.home);
  const double link = stage::kThreadLink / density;
  std::vector<int> lengths(anchors.size());
  if (phrase_lengths.empty()) lengths = choose_lengths(anchors, shape, link, settings);
  std::int64_t nodes = 0;
  for (std::size_t i = 0; i < lengths.size(); ++i) {
    if (!phrase_lengths.empty()) lengths[i] = phrase_lengths[i % phrase_lengths.size()];
    nodes += lengths[i];
  }
  check_node_count(nodes, settings.place_of("threads.count"));

  std::vector<Thread> threads;
  for (int i = 0; i < std::ssize(anchors); ++i) {
    Random random(settings.seed, "thread", i);
    constexpr double kOriginalLength = 390;
    threads.push_back(
        curled_thread(anchors[i], lengths[i], lengths[i] * link / kOriginalLength, random));
  }
  return threads;
}

}  // namespace letterstrings
