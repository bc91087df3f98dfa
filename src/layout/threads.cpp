#include "layout/threads.h"

#include <algorithm>
#include <map>

#include "base/portable_math.h"
#include "layout/room.h"
#include "layout/workload.h"
#include "spec/stage.h"

namespace letterstrings {
namespace {

/// Where a thread hangs from.
struct Anchorage {
  Vec2 point;
  int cell = -1;  ///< The one that it was chosen on, if any.
};

struct AnchorRequest {
  Vec2 pitch;
  double spacing = 0;  ///< Units between threads, if their count is not given.
  int phrases = 0;
  double clearance = 0;  ///< The em of a first letter that must be clear of the shape; else 0.
  int most = 0;          ///< Threads, if their count is not given.
  Rect sign;             ///< None hangs from here.
};

/// The lowest cell of each column that has any, from left to right.
std::vector<const Mark*> lower_edge(const std::vector<Mark>& cells, const Rect& left_out) {
  std::map<int, const Mark*> lowest;
  for (const Mark& cell : cells) {
    if (!left_out.contains(cell.home)) lowest[cell.column] = &cell;  // Cells come row by row.
  }
  if (lowest.empty()) return lower_edge(cells, {});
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
    // Beside a cliff the anchor stays by its cell, or the thread would hang from nothing.
    if ((*other)->home.y < cell.home.y + request.clearance)
      lowest = std::max(lowest, (*other)->home.y);
  }
  return {cell.home.x, lowest + 0.5 * request.pitch.y + 0.5 * request.clearance};
}

/// From left to right. `cells` come row by row.
std::vector<Anchorage> choose_anchors(const std::vector<Mark>& cells, const AnchorRequest& request,
                                      const FigureSpec& spec, Diagnostics& diagnostics) {
  const std::vector<const Mark*> edge = lower_edge(cells, request.sign);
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
    int suited = std::clamp(round_to_int(columns * request.pitch.x / request.spacing),
                            std::min(3, columns), request.most);
    if (suited == 4 && !spec.is_original()) suited = 3;  // Four would look like legs.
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
    refuse(spec.places.of("threads.count"),
           "threads.count is {}, but threads.anchors lists {}; leave threads.count out",
           *wanted.count, anchors.size());
  }
  std::stable_sort(anchors.begin(), anchors.end(),
                   [](const Anchorage& a, const Anchorage& b) { return a.point.x < b.point.x; });
  return anchors;
}

Rect box_of(const std::vector<Mark>& cells) {
  Rect box;
  for (const Mark& cell : cells) box.include(cell.home);
  return box;
}

/// How long each thread is, from 0 for the shortest to 1. Steps of the golden ratio never give
/// neighbours like lengths.
double length_share(std::uint32_t seed, int thread) {
  return std::fmod(Random(seed, "lengths").next() + 0.618034 * thread +
                       0.16 * Random(seed, "length", thread).next(),
                   1);
}

/// Counts of nodes such that the longest thread ends on the room's lower edge, wherever it starts.
std::vector<int> lengths_to_fill(const std::vector<Anchorage>& anchors, const Rect& shape,
                                 const ThreadMeasures& measures, std::uint32_t seed) {
  double longest = 1e-9;
  for (int thread = 0; thread < std::ssize(anchors); ++thread)
    longest = std::max(longest, length_share(seed, thread));
  std::vector<int> lengths;
  for (int thread = 0; thread < std::ssize(anchors); ++thread) {
    const double tip =
        mix(shape.bottom, *measures.lowest, mix(0.55, 1, length_share(seed, thread) / longest));
    const double links = std::clamp((tip - anchors[thread].point.y) / measures.link, 3.0, 1e6);
    lengths.push_back(static_cast<int>(links) + 1);
  }
  return lengths;
}

std::vector<int> choose_lengths(const std::vector<Anchorage>& anchors, const Rect& shape,
                                const ThreadMeasures& measures, const FigureSpec& spec) {
  const ThreadSpec& wanted = spec.threads;
  if (measures.lowest && !wanted.min_length && !wanted.max_length)
    return lengths_to_fill(anchors, shape, measures, spec.seed);
  // Long enough that shape and threads together stand about 4:5, and always long enough to swing.
  double longest = spec.original >= Original::kCells
                       ? 480
                       : std::clamp(1.12 * shape.width() - shape.height(), 300.0, 440.0);
  if (measures.lowest) longest = *measures.lowest - shape.bottom;
  int most = wanted.max_length.value_or(std::max(round_to_int(longest / measures.link), 2));
  if (!wanted.max_length) most = std::max(most, wanted.min_length.value_or(0));
  const int least = wanted.min_length.value_or(std::max(2, round_to_int(0.55 * most)));
  if (least > most) {
    refuse(spec.places.of("threads.min_length"),
           "threads.min_length is {}, which is above threads.max_length, {}; change one of them",
           least, most);
  }
  std::vector<int> lengths;
  for (int thread = 0; thread < std::ssize(anchors); ++thread)
    lengths.push_back(round_to_int(mix(least, most, length_share(spec.seed, thread))));
  return lengths;
}

}  // namespace

ThreadMeasures measure_threads(const Part& part, const std::vector<int>& phrase_lengths,
                               const FigureSpec& spec) {
  const Figure& figure = part.figure;
  const bool along = spec.threads.orient == Orientation::kAlong;
  const std::optional<double> room_aspect = spec.room_aspect;
  if (!room_aspect && !spec.threads.size)
    return {figure.em, along ? 0.64 * figure.em : stage::kThreadLink / figure.density};
  const double link_ems = along ? 0.64 : 1.06;
  if (!room_aspect) return {*spec.threads.size, link_ems * *spec.threads.size};

  const Rect shape = box_of(part.marks).grown(figure.pitch.x / 2, figure.pitch.y / 2);
  const Arrangement arrangement = arrange(shape, spec);
  double em = arrangement.side / (along ? 30 : 32);  // About 40 pixels in a picture for a phone.
  if (!phrase_lengths.empty()) {
    // A long phrase gives up some size, so that the shape need not give up as much.
    const int longest = *std::max_element(phrase_lengths.begin(), phrase_lengths.end());
    em = std::clamp(arrangement.drop / (longest * link_ems), 0.85 * em, 1.25 * em);
  }
  em = spec.threads.size.value_or(std::max(em, figure.em));
  return {em, link_ems * em, shape.bottom + arrangement.drop - em};
}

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

std::vector<Thread> threads_for(const Part& part, const ThreadMeasures& measures,
                                const std::vector<int>& phrase_lengths, const FigureSpec& spec,
                                Diagnostics& diagnostics) {
  const bool clear = !spec.is_original() && spec.threads.style == ThreadStyle::kLetters;
  // Many threads under a word would be a fringe that vies with it.
  const Rect box = box_of(part.marks);
  const bool is_word = spec.shape.from<ShapeText>() != nullptr || spec.shape.has_label() ||
                       (!spec.shape.beside && box.width() > 2.5 * box.height());
  const Vec2 pitch = part.figure.pitch;
  const std::vector<Anchorage> anchors = choose_anchors(
      part.marks,
      {.pitch = pitch,
       .spacing = measures.lowest ? std::max(50.0, 4 * measures.em) : 58,
       .phrases = static_cast<int>(phrase_lengths.size()),
       .clearance = clear ? measures.em : 0,
       .most = spec.is_original() ? 9
               : is_word          ? 3
                                  : 5,
       .sign = part.figure.artwork ? part.figure.artwork->sign.grown(pitch.x, pitch.y) : Rect()},
      spec, diagnostics);
  std::vector<int> lengths(anchors.size());
  if (phrase_lengths.empty()) lengths = choose_lengths(anchors, box, measures, spec);
  std::int64_t nodes = 0;
  for (std::size_t i = 0; i < lengths.size(); ++i) {
    if (!phrase_lengths.empty()) lengths[i] = phrase_lengths[i % phrase_lengths.size()];
    nodes += lengths[i];
  }
  check_node_count(nodes, spec.places.of("threads.count"), "hang fewer or shorter threads");

  std::vector<Thread> threads;
  for (int i = 0; i < std::ssize(anchors); ++i) {
    Random random(spec.seed, "thread", i);
    constexpr double kOriginalLength = 390;
    threads.push_back(curled_thread(anchors[i].point, lengths[i],
                                    lengths[i] * measures.link / kOriginalLength, random));
    threads.back().cell = anchors[i].cell;
  }
  return threads;
}

}  // namespace letterstrings
