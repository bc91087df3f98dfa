#include <algorithm>
#include <map>

#include "base/limits.h"
#include "base/stage.h"
#include "layout/cells.h"
#include "layout/kinds.h"
#include "layout/original_blob.h"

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

void build_rig(Part& part, const std::vector<Thread>& threads) {
  Rig& rig = part.rig;
  for (const Thread& thread : threads) {
    rig.add_thread(thread.nodes, {thread.breeze});
    const auto [first, count] = rig.threads.back();
    rig.modes[first] = NodeMode::kPinned;
    for (int i = first; i + 1 < first + count; ++i) {
      rig.links.push_back({i, i + 1, stage::kThreadLink / part.figure.density});
    }
  }
  // Threads are independent, so taking them abreast changes no result, and lets the processor
  // overlap their square roots.
  std::vector<int> depth(rig.start.size());
  for (const Link& link : rig.links) depth[link.to] = depth[link.from] + 1;
  std::stable_sort(rig.links.begin(), rig.links.end(),
                   [&](const Link& a, const Link& b) { return depth[a.to] < depth[b.to]; });
}

void hang_threads(Part& part, const LayoutInput& input) {
  const Settings& settings = input.settings;
  const double link = stage::kThreadLink / part.figure.density;
  std::vector<Vec2> straight;
  int longest = 0;
  for (const auto [first, count] : part.rig.threads) {
    longest = std::max(longest, count);
    for (int i = 0; i < count; ++i) {
      straight.push_back(part.rig.start[first] +
                         Vec2{0, i * (settings.physics.gravity < 0 ? -link : link)});
    }
  }
  // With the default physics a link stretches 0.045 units for each node of its thread, and that
  // falls with the square of the sub-steps. Keep it near 8%.
  const double needed = std::ceil(std::sqrt(0.045 * longest / link / 0.08));
  hang(part, input, has_original_threads(settings) ? 1 : static_cast<int>(needed), straight);
}

/// What lies under the anchors.
struct Roots {
  std::vector<bool> covered;  ///< For each cell, whether an anchor sits on it.
  std::vector<Color> colors;  ///< For each thread, the picture's there.
};

Roots find_roots(const Part& part) {
  const Vec2 pitch = part.figure.pitch;
  std::multimap<double, std::size_t> by_x;
  for (std::size_t i = 0; i < part.marks.size(); ++i) by_x.emplace(part.marks[i].home.x, i);
  Roots roots{std::vector<bool>(part.marks.size()), {}};
  for (const ThreadSpan& thread : part.rig.threads) {
    const Vec2 anchor = part.rig.start[thread.first];
    Color& color = roots.colors.emplace_back(part.marks.back().picture_color);
    for (auto near = by_x.lower_bound(anchor.x - 0.7 * pitch.x);
         near != by_x.end() && near->first < anchor.x + 0.7 * pitch.x; ++near) {
      const Mark& cell = part.marks[near->second];
      if (std::abs(cell.home.y - anchor.y) > 0.6 * pitch.y) continue;
      roots.covered[near->second] = true;
      color = cell.picture_color;
    }
  }
  return roots;
}

/// Returns how many letters it has dealt.
std::size_t deal_to_cells(Part& part, const std::vector<int>& text, const Alphabet& alphabet,
                          const std::vector<bool>& covered) {
  std::vector<Mark>& cells = part.marks;
  std::size_t dealt = 0;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const int letter = text[dealt % text.size()];
    // A wide letter spreads into the cell on its right.
    const bool wide = alphabet.letters()[letter].wide;
    const bool spreads = wide && i + 1 < cells.size() && cells[i + 1].row == cells[i].row &&
                         cells[i + 1].column == cells[i].column + 1;
    if (covered[i] || (spreads && covered[i + 1])) continue;
    cells[i].letter = letter;
    cells[i].shift = wide ? part.figure.pitch.x / 2 : 0;
    ++dealt;
    if (spreads) ++i;
  }
  return dealt;
}

void deal_letters(Part& part, const LayoutInput& input, const Phrases& phrases) {
  const bool lettered = input.settings.threads.style == ThreadStyle::kLetters;
  Roots roots = find_roots(part);
  // The original draws an anchor's letter over the cells; elsewhere it takes the cell's place.
  if (!lettered || has_original_threads(input.settings))
    roots.covered.assign(roots.covered.size(), false);

  const std::size_t places =
      part.marks.size() + (lettered && phrases.empty() ? part.rig.start.size() : 0);
  const std::vector<int> text =
      input.supply.take(static_cast<int>(places), Alphabet::Spaces::kDropped, kBuiltInText);
  const Alphabet& alphabet = input.supply.alphabet();
  std::size_t dealt = deal_to_cells(part, text, alphabet, roots.covered);
  std::vector<int> letters;
  for (std::size_t thread = 0; lettered && thread < part.rig.threads.size(); ++thread) {
    for (int node = 0; node < part.rig.threads[thread].count; ++node) {
      letters.push_back(phrases.empty() ? text[dealt++ % text.size()]
                                        : phrases[thread % phrases.size()][node]);
    }
  }
  lettered ? add_thread_letters(part, letters, {.turn = {.rule = Turn::Rule::kHanging}})
           : add_cords(part, Turn::Rule::kHanging);

  const double room = part.figure.pitch.x * part.figure.density / stage::kLetterEm;
  for (Mark& mark : part.marks) {
    if (mark.thread >= 0) mark.picture_color = roots.colors[mark.thread];
    if (mark.form != Mark::Form::kLetter) continue;
    mark.size = part.figure.em;
    mark.room = alphabet.letters()[mark.letter].wide ? 2 * room : room;
  }
}

void measure(Part& part) {
  for (const int cell : part.figure.cells.each())
    part.figure.subject.include(part.marks[cell].home);
  part.figure.subject = part.figure.subject.grown(0.7 * part.figure.em, 0.7 * part.figure.em);
  Rect all = part.figure.subject;
  for (const Vec2 node : part.hanging) all.include(node);
  all.bottom += part.hanging.empty() ? 0 : part.figure.em;
  // Room to swing: at least as wide as a 9:16 picture of it would be anyway.
  const double swing = 0.06 * (all.height() - part.figure.subject.height());
  part.figure.extent = all.grown(std::max(swing, (0.54 * all.height() - all.width()) / 2), 0);
}

void offer_handles(Part& part) {
  using Gesture = GrabTargets::Gesture;
  GrabTargets& targets = part.figure.targets;
  for (int thread = 0; thread < std::ssize(part.rig.threads); ++thread) {
    const auto [first, count] = part.rig.threads[thread];
    const auto handle = [&, anchor = first](int node) {
      return Handle{
          {thread, node},
          part.hanging[anchor + node],
          {{part.hanging[anchor], 0.96 * node * stage::kThreadLink / part.figure.density}}};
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
  const Settings& settings = input.settings;
  Part part;
  Random shared(settings.seed);
  if (input.silhouette == nullptr) {
    part.figure.pitch = kBlobPitch;
    part.marks = original_cells(settings.cells, shared);
  } else {
    part.figure.density = choose_density(*input.silhouette, settings);
    part.figure.pitch = stage::kShapePitch * (1 / part.figure.density);
    part.marks = silhouette_cells(*input.silhouette, settings, part.figure.density);
  }
  part.figure.em = settings.text.size.value_or(stage::kLetterEm / part.figure.density);
  part.figure.cord_width = settings.look.cord_width.value_or(2 / part.figure.density);
  part.figure.has_picture = settings.shape.from<ShapeFile>() != nullptr;
  part.figure.dyed_by_thread = true;

  const Phrases phrases = spell_phrases(input);
  std::vector<int> lengths;
  for (const std::vector<int>& phrase : phrases) lengths.push_back(static_cast<int>(phrase.size()));
  build_rig(part, has_original_threads(settings)
                      ? original_threads(shared)
                      : threads_for(part.marks, part.figure.density, lengths, settings,
                                    input.diagnostics));
  if (phrases.size() > part.rig.threads.size()) {
    input.diagnostics.warn(settings.place_of("threads.phrases"),
                           "there are {} phrases but only {} threads", phrases.size(),
                           part.rig.threads.size());
  }
  deal_letters(part, input, phrases);
  hang_threads(part, input);
  measure(part);
  offer_handles(part);
  return part;
}

}  // namespace letterstrings
