#include <algorithm>
#include <map>

#include "base/limits.h"
#include "layout/cells.h"
#include "layout/kinds.h"
#include "layout/threads.h"

namespace letterstrings {
namespace {

constexpr std::string_view kBuiltInText = R"(
for (Node& node : thread) {
  Vec2 speed = (node.here - node.before) * damping;
  node.before = node.here;
  node.here += speed + gravity + breeze(time);
}
for (int pass = 0; pass < stiffness; ++pass) {
  for (Link& link : links) {
    Vec2 span = link.to.here - link.from.here;
    Vec2 excess = span * (1 - link.rest / length(span));
    link.from.here += excess / 2;
    link.to.here -= excess / 2;
  }
}
if (pointer.down) held.here = pointer.here;
draw(letters, along(thread));
)";

using Phrases = std::vector<std::vector<int>>;

bool wants_original_threads(const Settings& settings) {
  const ThreadSettings& threads = settings.threads;
  return uses_original_blob(settings) && threads.count.value_or(5) == 5 && !threads.min_length &&
         !threads.max_length && threads.anchors.empty() && threads.phrases.empty();
}

Phrases spell_phrases(const LayoutInput& input) {
  const Settings& settings = input.settings;
  if (settings.threads.style != ThreadStyle::kLetters) return {};
  Phrases phrases;
  std::int64_t nodes = 0;
  for (const std::string& text : settings.threads.phrases) {
    const Place place = settings.place_of("threads.phrases");
    phrases.push_back(
        input.supply.alphabet().spell(text, Alphabet::Spaces::kKept, limits::kNodes + 1, place));
    // An anchor alone could not swing.
    if (phrases.back().size() == 1) phrases.back().push_back(Alphabet::kSpace);
    check_node_count(nodes += std::ssize(phrases.back()), place);
  }
  return phrases;
}

void build_rig(Layout& layout, const std::vector<Thread>& threads) {
  Rig& rig = layout.rig;
  for (const Thread& thread : threads) {
    rig.add_thread(thread.nodes, {thread.breeze});
    const auto [first, count] = rig.threads.back();
    rig.pinned[first] = true;
    for (int i = first; i + 1 < first + count; ++i) {
      rig.links.push_back({i, i + 1, kThreadLink / layout.density});
    }
  }
  // Threads are independent, so taking them abreast changes no result, and lets the processor
  // overlap their square roots.
  std::vector<int> depth(rig.start.size());
  for (const Link& link : rig.links) depth[link.to] = depth[link.from] + 1;
  std::stable_sort(rig.links.begin(), rig.links.end(),
                   [&](const Link& a, const Link& b) { return depth[a.to] < depth[b.to]; });
}

void hang_threads(Layout& layout, const Settings& settings) {
  const double link = kThreadLink / layout.density;
  std::vector<Vec2> straight;
  int longest = 0;
  for (const auto [first, count] : layout.rig.threads) {
    longest = std::max(longest, count);
    for (int i = 0; i < count; ++i) {
      straight.push_back(layout.rig.start[first] +
                         Vec2{0, i * (settings.physics.gravity < 0 ? -link : link)});
    }
  }
  // With the default physics a link stretches 0.045 units for each node of its thread, and that
  // falls with the square of the sub-steps. Keep it near 8%.
  const double needed = std::ceil(std::sqrt(0.045 * longest / link / 0.08));
  hang(layout, settings, wants_original_threads(settings) ? 1 : static_cast<int>(needed), straight);
}

/// Returns, for each cell, whether an anchor sits on it, and gives threads the colours there.
std::vector<bool> cover_cells(Layout& layout) {
  const Vec2 pitch = layout.pitch;
  std::multimap<double, std::size_t> by_x;
  for (std::size_t i = 0; i < layout.cells.size(); ++i) by_x.emplace(layout.cells[i].home.x, i);
  std::vector<bool> covered(layout.cells.size());
  for (const ThreadSpan& thread : layout.rig.threads) {
    const Vec2 anchor = layout.rig.start[thread.first];
    Color color = layout.cells.back().image_color;
    for (auto near = by_x.lower_bound(anchor.x - 0.7 * pitch.x);
         near != by_x.end() && near->first < anchor.x + 0.7 * pitch.x; ++near) {
      const Cell& cell = layout.cells[near->second];
      if (std::abs(cell.home.y - anchor.y) > 0.6 * pitch.y) continue;
      covered[near->second] = true;
      color = cell.image_color;
    }
    layout.thread_image_colors.push_back(color);
  }
  return covered;
}

void deal_letters(Layout& layout, const LayoutInput& input, const Phrases& phrases) {
  const bool lettered = input.settings.threads.style == ThreadStyle::kLetters;
  std::vector<bool> covered = cover_cells(layout);
  // The original draws an anchor's letter over the cells; elsewhere it takes the cell's place.
  if (!lettered || wants_original_threads(input.settings)) covered.assign(covered.size(), false);

  const std::size_t places =
      layout.cells.size() + (lettered && phrases.empty() ? layout.rig.start.size() : 0);
  const std::vector<int> text =
      input.supply.take(static_cast<int>(places), Alphabet::Spaces::kDropped, kBuiltInText);
  std::size_t dealt = 0;
  for (std::size_t i = 0; i < layout.cells.size(); ++i) {
    Cell& cell = layout.cells[i];
    const int letter = text[dealt % text.size()];
    // A wide letter spreads into the cell on its right.
    const bool spreads = input.supply.alphabet().letters()[letter].wide &&
                         i + 1 < layout.cells.size() && layout.cells[i + 1].row == cell.row &&
                         layout.cells[i + 1].column == cell.column + 1;
    if (covered[i] || (spreads && covered[i + 1])) continue;
    cell.letter = letter;
    ++dealt;
    if (spreads) ++i;
  }
  for (std::size_t thread = 0; lettered && thread < layout.rig.threads.size(); ++thread) {
    for (int node = 0; node < layout.rig.threads[thread].count; ++node) {
      layout.node_letters.push_back(phrases.empty() ? text[dealt++ % text.size()]
                                                    : phrases[thread % phrases.size()][node]);
    }
  }
}

void measure(Layout& layout) {
  for (const Cell& cell : layout.cells) layout.subject.include(cell.home);
  layout.subject = layout.subject.grown(0.7 * layout.em, 0.7 * layout.em);
  Rect all = layout.subject;
  for (const Vec2 node : layout.hanging) all.include(node);
  all.bottom += layout.hanging.empty() ? 0 : layout.em;
  // Room to swing: at least as wide as a 9:16 picture of it would be anyway.
  const double swing = 0.06 * (all.height() - layout.subject.height());
  layout.extent = all.grown(std::max(swing, (0.54 * all.height() - all.width()) / 2), 0);
}

void offer_handles(Layout& layout) {
  using Gesture = GrabTargets::Gesture;
  GrabTargets& targets = layout.targets;
  for (int thread = 0; thread < std::ssize(layout.rig.threads); ++thread) {
    const auto [first, count] = layout.rig.threads[thread];
    const auto handle = [&, anchor = first](int node) {
      return Handle{{thread, node},
                    layout.hanging[anchor + node],
                    {{layout.hanging[anchor], 0.96 * node * kThreadLink / layout.density}}};
    };
    targets.tips.push_back(handle(count - 1));
    targets.middles.push_back(handle(round_to_int(0.68 * (count - 1))));
    targets.sweep.include(targets.middles.back().rest);
    targets.sweep.include(layout.hanging[first + count / 2]);
  }
  if (targets.tips.empty()) return;
  targets.sweep = targets.sweep.grown(50, 20);
  targets.gestures = {Gesture::kPluck, Gesture::kSwing, Gesture::kBrush, Gesture::kTwirl};
}

}  // namespace

Layout strings_layout(const LayoutInput& input) {
  const Settings& settings = input.settings;
  Layout layout;
  Random shared(settings.seed);
  if (input.silhouette == nullptr) {
    layout.cells = original_blob_cells(settings.cells, shared);
  } else {
    layout.density = choose_density(*input.silhouette, settings);
    layout.pitch = kShapePitch * (1 / layout.density);
    layout.cells = silhouette_cells(*input.silhouette, settings, layout.density);
  }
  layout.em = settings.text.size.value_or(kLetterEm / layout.density);
  layout.letter_room = layout.pitch.x * layout.density / kLetterEm;
  layout.cord_width = 2 / layout.density;

  const Phrases phrases = spell_phrases(input);
  std::vector<int> lengths;
  for (const std::vector<int>& phrase : phrases) lengths.push_back(static_cast<int>(phrase.size()));
  build_rig(layout,
            wants_original_threads(settings)
                ? original_threads(shared)
                : threads_for(layout.cells, layout.density, lengths, settings, input.diagnostics));
  if (phrases.size() > layout.rig.threads.size()) {
    input.diagnostics.warn(settings.place_of("threads.phrases"),
                           "there are {} phrases but only {} threads", phrases.size(),
                           layout.rig.threads.size());
  }
  deal_letters(layout, input, phrases);
  hang_threads(layout, settings);
  measure(layout);
  offer_handles(layout);
  return layout;
}

}  // namespace letterstrings
