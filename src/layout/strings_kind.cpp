#include <algorithm>
#include <map>
#include <vector>

#include "base/limits.h"
#include "base/strings.h"
#include "layout/cells.h"
#include "layout/kinds.h"
#include "layout/thread_words.h"
#include "layout/word_fill.h"
#include "shape/built_in.h"
#include "spec/stage.h"

namespace letterstrings {
namespace {

using Phrases = std::vector<std::vector<int>>;

/// What lies under the anchors.
struct Roots {
  std::vector<bool> covered;  ///< For each cell, whether an anchor sits on it.
  std::vector<int> cells;     ///< For each thread, the one that it hangs from, or -1.
};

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

/// Letters that run along a thread are spaced as in a line of text.
void space_by_advances(Part& part, const Alphabet& alphabet) {
  const auto advance = [&](int node) {
    return alphabet.letters()[part.marks[part.figure.mark_of(node)].letter].advance;
  };
  for (Link& link : part.rig.links) {
    link.rest = part.figure.thread_em *
                std::clamp((advance(link.from) + advance(link.to)) / 2 + 0.02, 0.1, 2.0);
  }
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

/// The threads' phrases, as the numbers of letters; none for cords.
Phrases spell_phrases(const LayoutInput& input) {
  const FigureSpec& spec = input.spec;
  if (spec.threads.style != ThreadStyle::kLetters) return {};
  Phrases phrases;
  std::int64_t nodes = 0;
  for (const std::string& text : spec.threads.phrases) {
    const Place place = spec.places.of("threads.phrases");
    Alphabet& alphabet = input.supply.alphabet();
    const std::vector<int> phrase = alphabet.spell(
        without_terminal_codes(text), Alphabet::Spaces::kKept, limits::kNodes + 1, place);
    phrases.push_back(spec.threads.orient == Orientation::kAlong ? alphabet.in_visual_order(phrase)
                                                                 : alphabet.facing(phrase));
    // An anchor alone could not swing.
    if (phrases.back().size() == 1) phrases.back().push_back(Alphabet::kSpace);
    check_node_count(nodes += std::ssize(phrases.back()), place, "shorten the phrases");
  }
  return phrases;
}

/// Gives threads that have no phrases some of the text's.
Phrases fit_to_words(std::vector<Thread>& threads, const LayoutInput& input) {
  std::vector<int> lengths(threads.size());
  std::ranges::transform(threads, lengths.begin(), [](const Thread& thread) {
    return static_cast<int>(thread.nodes.size());
  });
  Phrases phrases = words_for_threads(lengths, input);
  for (std::size_t i = 0; i < threads.size(); ++i) {
    std::vector<Vec2>& nodes = threads[i].nodes;
    while (nodes.size() < phrases[i].size())
      nodes.push_back(mix(nodes.rbegin()[1], nodes.back(), 2));
  }
  return phrases;
}

/// Gives the cells of a `strings` part their letters, and then its threads their marks.
void deal_letters(Part& part, const LayoutInput& input, const Phrases& phrases, Roots roots) {
  const bool lettered = input.spec.threads.style == ThreadStyle::kLetters;
  const bool along = input.spec.threads.orient == Orientation::kAlong;
  // The original draws an anchor's letter over the cells; elsewhere it takes the cell's place.
  if (!lettered || input.spec.original == Original::kWhole)
    roots.covered.assign(roots.covered.size(), false);

  const std::size_t places =
      part.marks.size() + (lettered && phrases.empty() ? part.rig.start.size() : 0);
  const bool spaced = input.supply.loaded().is_own_words;
  std::vector<int> text = input.supply.take(
      static_cast<int>(places), spaced ? Alphabet::Spaces::kKept : Alphabet::Spaces::kDropped,
      kBuiltInText);
  if (spaced) text.push_back(Alphabet::kSpace);
  const Alphabet& alphabet = input.supply.alphabet();
  const bool has_words = input.spec.has_words();
  std::size_t dealt = has_words ? 0 : deal_to_cells(part, text, alphabet, roots.covered);
  std::vector<int> letters;
  for (std::size_t thread = 0; lettered && thread < part.rig.threads.size(); ++thread) {
    for (int node = 0; node < part.rig.threads[thread].count; ++node) {
      letters.push_back(phrases.empty() ? text[dealt++ % text.size()]
                                        : phrases[thread % phrases.size()][node]);
    }
  }
  lettered
      ? add_thread_letters(part, letters,
                           {.turn = {.rule = along ? Turn::Rule::kRunning : Turn::Rule::kHanging}})
      : add_cords(part, Turn::Rule::kHanging);

  const double max_advance = part.figure.pitch.x * part.figure.density / stage::kLetterEm;
  const double cell_height = input.spec.cell_height();
  for (Mark& mark : part.marks) {
    const bool on_thread = mark.thread >= 0;
    if (on_thread) {
      const int root = roots.cells[mark.thread];
      mark.picture_color = part.marks[root >= 0 ? root : part.figure.cells.end() - 1].picture_color;
    }
    if (mark.form != Mark::Form::kLetter || (has_words && !on_thread)) continue;
    mark.size = on_thread ? part.figure.thread_em : part.figure.em;
    // A thread of its own size has no grid to keep to.
    const bool unbounded = on_thread && (along || mark.size != part.figure.em);
    mark.max_advance =
        unbounded || alphabet.letters()[mark.letter].wide ? 2 * max_advance : max_advance;
    if (!on_thread) mark.max_advance /= cell_height;
  }
  if (along) space_by_advances(part, alphabet);
}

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
  hang(part, input,
       spec.original == Original::kWhole ? 1 : std::max(least, static_cast<int>(needed)), straight);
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

/// The threads were hung from an ordinary grid, which follows the outline as entries cannot. Each
/// now takes the nearest of the new cells.
void replace_cells_with_words(Part& part, std::vector<Thread>& threads, const LayoutInput& input) {
  fill_with_words(part, input);
  for (Thread& thread : threads) {
    if (thread.cell < 0) continue;
    const auto away = [&](const Mark& cell) { return distance(cell.home, thread.nodes.front()); };
    thread.cell =
        static_cast<int>(std::ranges::min_element(part.marks, {}, away) - part.marks.begin());
  }
}

void measure(Part& part, const ThreadMeasures& measures, const FigureSpec& spec) {
  for (const int cell : part.figure.cells.each())
    part.figure.subject.include(part.marks[cell].home);
  part.figure.subject = part.figure.subject.grown(0.7 * part.figure.em, 0.7 * part.figure.em);
  // A solid shape's letters are cut at the outline.
  if (part.figure.solid) part.figure.subject = part.figure.artwork->box;
  Rect all = part.figure.subject;
  for (const Vec2 node : part.hanging) all.include(node);
  all.bottom += part.hanging.empty() ? 0 : measures.em;
  // Space to swing: at least as wide as a 9:16 picture of it would be anyway.
  double swing = (measures.lowest ? 0 : 0.06) * (all.height() - part.figure.subject.height());
  // The margin follows a picture's shorter side, and would look mean at the ends of a wide one.
  constexpr double kWideMargin = 0.075;
  if (!spec.is_original())
    swing += kWideMargin * smoothstep(spec.room_aspect.value_or(1) - 0.9) * all.width();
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
  part.figure.em = spec.cell_em() / part.figure.density;
  if (spec.text.size && !spec.has_words()) part.figure.em = *spec.text.size;
  part.figure.dyed_by_thread = true;
  part.figure.is_strung = !spec.is_original() && spec.threads.style == ThreadStyle::kLetters;
  part.figure.solid = spec.fill == Fill::kSolid;

  Phrases phrases = spell_phrases(input);
  std::vector<int> lengths;
  for (const std::vector<int>& phrase : phrases) lengths.push_back(static_cast<int>(phrase.size()));
  const ThreadMeasures measures = measure_threads(part, lengths, spec);
  part.figure.thread_em = measures.em;
  const bool own_size = measures.lowest || spec.threads.size;
  part.figure.cord_width =
      spec.cord_width.value_or(own_size ? measures.em / 7 : 2 / part.figure.density);
  std::vector<Thread> threads = spec.original == Original::kWhole
                                    ? original_threads(shared)
                                    : threads_for(part, measures, lengths, spec, input.diagnostics);
  if (!spec.is_original() && spec.threads.style == ThreadStyle::kLetters && phrases.empty())
    phrases = fit_to_words(threads, input);
  if (spec.has_words()) replace_cells_with_words(part, threads, input);
  build_rig(part, threads, measures.link);
  if (phrases.size() > part.rig.threads.size()) {
    input.diagnostics.warn(
        spec.places.of("threads.phrases"),
        "there are {} phrases but only {} threads; drop some, or hang more threads", phrases.size(),
        part.rig.threads.size());
  }
  const Roots roots = find_roots(part, threads);
  for (std::size_t i = 0; !spec.is_original() && i < threads.size(); ++i) {
    if (roots.cells[i] >= 0) part.roots.push_back({part.rig.threads[i].first, roots.cells[i]});
  }
  deal_letters(part, input, phrases, roots);
  hang_threads(part, input, measures);
  measure(part, measures, spec);
  offer_handles(part, measures.link);
  return part;
}

}  // namespace letterstrings
