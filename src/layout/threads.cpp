#include "layout/threads.h"

#include <algorithm>

#include "base/portable_math.h"
#include "base/stage.h"
#include "layout/original_blob.h"
#include "layout/room.h"

namespace letterstrings {
namespace {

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

/// The longest ends on the room's lower edge, wherever it starts.
std::vector<int> lengths_to_fill(const std::vector<Anchorage>& anchors, const Rect& shape,
                                 const ThreadMeasures& measures, std::uint32_t seed) {
  double longest = 1e-9;
  for (int thread = 0; thread < std::ssize(anchors); ++thread)
    longest = std::max(longest, length_share(seed, thread));
  std::vector<int> lengths;
  for (int thread = 0; thread < std::ssize(anchors); ++thread) {
    const double tip =
        mix(shape.bottom, *measures.lowest, mix(0.5, 1, length_share(seed, thread) / longest));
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
  double longest = has_original_cells(spec)
                       ? 480
                       : std::clamp(1.12 * shape.width() - shape.height(), 300.0, 440.0);
  if (measures.lowest) longest = *measures.lowest - shape.bottom;
  int most = wanted.max_length.value_or(std::max(round_to_int(longest / measures.link), 2));
  if (!wanted.max_length) most = std::max(most, wanted.min_length.value_or(0));
  const int least = wanted.min_length.value_or(std::max(2, round_to_int(0.55 * most)));
  if (least > most) {
    refuse(spec.places.of("threads.min_length"),
           "threads.min_length is {}, which is above threads.max_length, {}", least, most);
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
  const std::optional<double> room = spec.room;
  if (!room && !spec.threads.size)
    return {figure.em, along ? 0.64 * figure.em : stage::kThreadLink / figure.density};
  const double link_ems = along ? 0.64 : 1.06;
  if (!room) return {*spec.threads.size, link_ems * *spec.threads.size};

  const Rect shape = box_of(part.marks).grown(figure.pitch.x / 2, figure.pitch.y / 2);
  const Arrangement arrangement = arrange(shape, *room);
  double em = arrangement.side / (along ? 36 : 42);  // About 30 pixels in a picture for a phone.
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
  const bool clear = spec.behaviour.rooted_threads && spec.threads.style == ThreadStyle::kLetters;
  const std::vector<Anchorage> anchors =
      choose_anchors(part.marks,
                     {.pitch = part.figure.pitch,
                      .spacing = measures.lowest ? std::max(50.0, 4 * measures.em) : 58,
                      .phrases = static_cast<int>(phrase_lengths.size()),
                      .clearance = clear ? measures.em : 0},
                     spec, diagnostics);
  std::vector<int> lengths(anchors.size());
  if (phrase_lengths.empty()) lengths = choose_lengths(anchors, box_of(part.marks), measures, spec);
  std::int64_t nodes = 0;
  for (std::size_t i = 0; i < lengths.size(); ++i) {
    if (!phrase_lengths.empty()) lengths[i] = phrase_lengths[i % phrase_lengths.size()];
    nodes += lengths[i];
  }
  check_node_count(nodes, spec.places.of("threads.count"));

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
