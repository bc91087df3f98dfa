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

void build_rig(Scene& scene, const std::vector<Thread>& threads) {
  Rig& rig = scene.rig;
  for (const Thread& thread : threads) {
    rig.add_thread(thread.nodes, {thread.breeze});
    const auto [first, count] = rig.threads.back();
    rig.pinned[first] = true;
    for (int i = first; i + 1 < first + count; ++i) {
      rig.links.push_back({i, i + 1, kThreadLink / scene.density});
    }
  }
  // Threads are independent, so taking them abreast changes no result, and lets the processor
  // overlap their square roots.
  std::vector<int> depth(rig.start.size());
  for (const Link& link : rig.links) depth[link.to] = depth[link.from] + 1;
  std::stable_sort(rig.links.begin(), rig.links.end(),
                   [&](const Link& a, const Link& b) { return depth[a.to] < depth[b.to]; });
}

void hang_threads(Scene& scene, const Settings& settings) {
  const double link = kThreadLink / scene.density;
  std::vector<Vec2> straight;
  int longest = 0;
  for (const auto [first, count] : scene.rig.threads) {
    longest = std::max(longest, count);
    for (int i = 0; i < count; ++i) {
      straight.push_back(scene.rig.start[first] +
                         Vec2{0, i * (settings.physics.gravity < 0 ? -link : link)});
    }
  }
  // With the default physics a link stretches 0.045 units for each node of its thread, and that
  // falls with the square of the sub-steps. Keep it near 8%.
  const double needed = std::ceil(std::sqrt(0.045 * longest / link / 0.08));
  hang(scene, settings, wants_original_threads(settings) ? 1 : static_cast<int>(needed), straight);
}

/// Returns, for each cell, whether an anchor sits on it, and gives threads the colours there.
std::vector<bool> cover_cells(Scene& scene) {
  const Vec2 pitch = scene.pitch;
  std::multimap<double, std::size_t> by_x;
  for (std::size_t i = 0; i < scene.cells.size(); ++i) by_x.emplace(scene.cells[i].home.x, i);
  std::vector<bool> covered(scene.cells.size());
  for (const ThreadSpan& thread : scene.rig.threads) {
    const Vec2 anchor = scene.rig.start[thread.first];
    Color color = scene.cells.back().image_color;
    for (auto near = by_x.lower_bound(anchor.x - 0.7 * pitch.x);
         near != by_x.end() && near->first < anchor.x + 0.7 * pitch.x; ++near) {
      const Cell& cell = scene.cells[near->second];
      if (std::abs(cell.home.y - anchor.y) > 0.6 * pitch.y) continue;
      covered[near->second] = true;
      color = cell.image_color;
    }
    scene.thread_image_colors.push_back(color);
  }
  return covered;
}

void deal_letters(Scene& scene, const LayoutInput& input, const Phrases& phrases) {
  const bool lettered = input.settings.threads.style == ThreadStyle::kLetters;
  std::vector<bool> covered = cover_cells(scene);
  // The original draws an anchor's letter over the cells; elsewhere it takes the cell's place.
  if (!lettered || wants_original_threads(input.settings)) covered.assign(covered.size(), false);

  const std::size_t places =
      scene.cells.size() + (lettered && phrases.empty() ? scene.rig.start.size() : 0);
  const std::vector<int> text =
      input.supply.take(static_cast<int>(places), Alphabet::Spaces::kDropped, kBuiltInText);
  std::size_t dealt = 0;
  for (std::size_t i = 0; i < scene.cells.size(); ++i) {
    Cell& cell = scene.cells[i];
    const int letter = text[dealt % text.size()];
    // A wide letter spreads into the cell on its right.
    const bool spreads = input.supply.alphabet().letters()[letter].wide &&
                         i + 1 < scene.cells.size() && scene.cells[i + 1].row == cell.row &&
                         scene.cells[i + 1].column == cell.column + 1;
    if (covered[i] || (spreads && covered[i + 1])) continue;
    cell.letter = letter;
    ++dealt;
    if (spreads) ++i;
  }
  for (std::size_t thread = 0; lettered && thread < scene.rig.threads.size(); ++thread) {
    for (int node = 0; node < scene.rig.threads[thread].count; ++node) {
      scene.node_letters.push_back(phrases.empty() ? text[dealt++ % text.size()]
                                                   : phrases[thread % phrases.size()][node]);
    }
  }
}

void measure(Scene& scene) {
  for (const Cell& cell : scene.cells) scene.subject.include(cell.home);
  scene.subject = scene.subject.grown(0.7 * scene.em, 0.7 * scene.em);
  Rect all = scene.subject;
  for (const Vec2 node : scene.hanging) all.include(node);
  all.bottom += scene.hanging.empty() ? 0 : scene.em;
  // Room to swing: at least as wide as a 9:16 picture of it would be anyway.
  const double swing = 0.06 * (all.height() - scene.subject.height());
  scene.extent = all.grown(std::max(swing, (0.54 * all.height() - all.width()) / 2), 0);
}

void offer_handles(Scene& scene) {
  using Gesture = GrabTargets::Gesture;
  GrabTargets& targets = scene.targets;
  for (int thread = 0; thread < std::ssize(scene.rig.threads); ++thread) {
    const auto [first, count] = scene.rig.threads[thread];
    const auto handle = [&, anchor = first](int node) {
      return Handle{{thread, node},
                    scene.hanging[anchor + node],
                    {{scene.hanging[anchor], 0.96 * node * kThreadLink / scene.density}}};
    };
    targets.tips.push_back(handle(count - 1));
    targets.middles.push_back(handle(round_to_int(0.68 * (count - 1))));
    targets.sweep.include(targets.middles.back().rest);
    targets.sweep.include(scene.hanging[first + count / 2]);
  }
  if (targets.tips.empty()) return;
  targets.sweep = targets.sweep.grown(50, 20);
  targets.gestures = {Gesture::kPluck, Gesture::kSwing, Gesture::kBrush, Gesture::kTwirl};
}

}  // namespace

Scene strings_layout(const LayoutInput& input) {
  const Settings& settings = input.settings;
  Scene scene;
  Random shared(settings.seed);
  if (input.silhouette == nullptr) {
    scene.cells = original_blob_cells(settings.cells, shared);
  } else {
    scene.density = choose_density(*input.silhouette, settings);
    scene.pitch = kShapePitch * (1 / scene.density);
    scene.cells = silhouette_cells(*input.silhouette, settings, scene.density);
  }
  scene.em = settings.text.size.value_or(kLetterEm / scene.density);
  scene.letter_room = scene.pitch.x * scene.density / kLetterEm;
  scene.cord_width = 2 / scene.density;

  const Phrases phrases = spell_phrases(input);
  std::vector<int> lengths;
  for (const std::vector<int>& phrase : phrases) lengths.push_back(static_cast<int>(phrase.size()));
  build_rig(scene,
            wants_original_threads(settings)
                ? original_threads(shared)
                : threads_for(scene.cells, scene.density, lengths, settings, input.diagnostics));
  if (phrases.size() > scene.rig.threads.size()) {
    input.diagnostics.warn(settings.place_of("threads.phrases"),
                           "there are {} phrases but only {} threads", phrases.size(),
                           scene.rig.threads.size());
  }
  deal_letters(scene, input, phrases);
  hang_threads(scene, settings);
  measure(scene);
  offer_handles(scene);
  return scene;
}

}  // namespace letterstrings
