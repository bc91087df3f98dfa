#include <algorithm>
#include <map>

#include "base/stage.h"
#include "layout/cells.h"
#include "layout/kinds.h"
#include "layout/original_blob.h"
#include "layout/room.h"
#include "layout/strings_letters.h"
#include "shape/built_in.h"

namespace letterstrings {
namespace {

void build_rig(Part& part, const std::vector<Thread>& threads, double rest) {
  Rig& rig = part.rig;
  for (const Thread& thread : threads) {
    rig.add_thread(thread.nodes, {thread.breeze});
    const auto [first, count] = rig.threads.back();
    rig.modes[first] = NodeMode::kPinned;
    for (int i = first; i + 1 < first + count; ++i) {
      rig.links.push_back({i, i + 1, rest});
    }
  }
}

void hang_threads(Part& part, const LayoutInput& input, const ThreadMeasures& measures) {
  const FigureSpec& spec = input.spec;
  const double link = measures.link;
  std::vector<Vec2> straight;
  int longest = 0;
  for (const auto [first, count] : part.rig.threads) {
    longest = std::max(longest, count);
    for (int i = 0; i < count; ++i) {
      straight.push_back(part.rig.start[first] +
                         Vec2{0, i * (spec.physics.gravity < 0 ? -link : link)});
    }
  }
  // With the default physics a link stretches 0.045 units for each node of its thread, and that
  // falls with the square of the sub-steps. Keep it near 8%.
  const double needed = std::ceil(std::sqrt(0.045 * longest / link / 0.08));
  // Threads that end at a room's edge should not stretch past it.
  const int least = measures.lowest ? 4 : 1;
  hang(part, input, has_original_threads(spec) ? 1 : std::max(least, static_cast<int>(needed)),
       straight);
}

Roots find_roots(const Part& part, const std::vector<Thread>& threads) {
  const Vec2 pitch = part.figure.pitch;
  std::multimap<double, std::size_t> by_x;
  for (std::size_t i = 0; i < part.marks.size(); ++i) by_x.emplace(part.marks[i].home.x, i);
  Roots roots{std::vector<bool>(part.marks.size()), {}};
  for (const Thread& thread : threads) {
    const Vec2 anchor = thread.nodes.front();
    int& root = roots.cells.emplace_back(thread.cell);
    // One that hangs clear of its cell covers none.
    if (root >= 0 && anchor != part.marks[root].home) continue;
    for (auto near = by_x.lower_bound(anchor.x - 0.7 * pitch.x);
         near != by_x.end() && near->first < anchor.x + 0.7 * pitch.x; ++near) {
      const Mark& cell = part.marks[near->second];
      if (std::abs(cell.home.y - anchor.y) > 0.6 * pitch.y) continue;
      roots.covered[near->second] = true;
      root = static_cast<int>(near->second);
    }
  }
  return roots;
}

void measure(Part& part, const ThreadMeasures& measures) {
  for (const int cell : part.figure.cells.each())
    part.figure.subject.include(part.marks[cell].home);
  part.figure.subject = part.figure.subject.grown(0.7 * part.figure.em, 0.7 * part.figure.em);
  Rect all = part.figure.subject;
  for (const Vec2 node : part.hanging) all.include(node);
  all.bottom += part.hanging.empty() ? 0 : measures.em;
  // Room to swing: at least as wide as a 9:16 picture of it would be anyway.
  const double swing = (measures.lowest ? 0 : 0.06) * (all.height() - part.figure.subject.height());
  part.figure.extent = all.grown(std::max(swing, (0.54 * all.height() - all.width()) / 2), 0);
}

void offer_handles(Part& part, double link) {
  using Gesture = GrabTargets::Gesture;
  GrabTargets& targets = part.figure.targets;
  for (int thread = 0; thread < std::ssize(part.rig.threads); ++thread) {
    const auto [first, count] = part.rig.threads[thread];
    const auto handle = [&, anchor = first](int node) {
      return Handle{{thread, node},
                    part.hanging[anchor + node],
                    {{part.hanging[anchor], 0.96 * node * link}}};
    };
    targets.tips.push_back(handle(count - 1));
    targets.middles.push_back(handle(round_to_int(0.68 * (count - 1))));
    targets.sweep.include(targets.middles.back().rest);
    targets.sweep.include(part.hanging[first + count / 2]);
  }
  if (targets.tips.empty()) return;
  targets.sweep = targets.sweep.grown(50, 20);
  targets.gestures = {Gesture::kPluck, Gesture::kSwing, Gesture::kBrush, Gesture::kTwirl};
}

}  // namespace

Part strings_layout(const LayoutInput& input) {
  const FigureSpec& spec = input.spec;

  Part part;
  Random shared(spec.seed);
  if (input.silhouette == nullptr) {
    if (spec.wash.stops().front() > 0)
      part.figure.artwork = std::make_shared<const Artwork>(blob_artwork());
    part.figure.pitch = kBlobPitch;
    part.marks = original_cells(spec.cells, shared);
  } else {
    part.figure.artwork = input.silhouette->artwork();
    part.figure.density = choose_density(*input.silhouette, spec);
    part.figure.pitch = stage::kShapePitch * (1 / part.figure.density);
    part.marks = silhouette_cells(*input.silhouette, spec, part.figure.density);
  }
  part.figure.em =
      spec.text.size.value_or(spec.behaviour.cell_height * stage::kLetterEm / part.figure.density);
  part.figure.dyed_by_thread = true;

  const Phrases phrases = spell_phrases(input);
  std::vector<int> lengths;
  for (const std::vector<int>& phrase : phrases) lengths.push_back(static_cast<int>(phrase.size()));
  const ThreadMeasures measures = measure_threads(part, lengths, spec);
  part.figure.thread_em = measures.em;
  const bool own_size = measures.lowest || spec.threads.size;
  part.figure.cord_width =
      spec.cord_width.value_or(own_size ? measures.em / 7 : 2 / part.figure.density);
  const std::vector<Thread> threads =
      has_original_threads(spec) ? original_threads(shared)
                                 : threads_for(part, measures, lengths, spec, input.diagnostics);
  build_rig(part, threads, measures.link);
  if (phrases.size() > part.rig.threads.size()) {
    input.diagnostics.warn(spec.places.of("threads.phrases"),
                           "there are {} phrases but only {} threads", phrases.size(),
                           part.rig.threads.size());
  }
  const Roots roots = find_roots(part, threads);
  for (std::size_t i = 0; spec.behaviour.rooted_threads && i < threads.size(); ++i) {
    if (roots.cells[i] >= 0) part.roots.push_back({part.rig.threads[i].first, roots.cells[i]});
  }
  deal_letters(part, input, phrases, roots);
  hang_threads(part, input, measures);
  measure(part, measures);
  offer_handles(part, measures.link);
  return part;
}

}  // namespace letterstrings
