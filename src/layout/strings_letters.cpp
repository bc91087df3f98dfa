#include "layout/strings_letters.h"

#include <algorithm>

#include "base/limits.h"
#include "base/stage.h"
#include "base/strings.h"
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

}  // namespace

Phrases spell_phrases(const LayoutInput& input) {
  const FigureSpec& spec = input.spec;
  if (spec.threads.style != ThreadStyle::kLetters) return {};
  Phrases phrases;
  std::int64_t nodes = 0;
  for (const std::string& text : spec.threads.phrases) {
    const Place place = spec.places.of("threads.phrases");
    phrases.push_back(input.supply.alphabet().spell(
        without_terminal_codes(text), Alphabet::Spaces::kKept, limits::kNodes + 1, place));
    if (spec.threads.orient == Orientation::kAlong)
      phrases.back() = input.supply.alphabet().in_visual_order(phrases.back());
    // An anchor alone could not swing.
    if (phrases.back().size() == 1) phrases.back().push_back(Alphabet::kSpace);
    check_node_count(nodes += std::ssize(phrases.back()), place);
  }
  return phrases;
}

void deal_letters(Part& part, const LayoutInput& input, const Phrases& phrases, Roots roots) {
  const bool lettered = input.spec.threads.style == ThreadStyle::kLetters;
  const bool along = input.spec.threads.orient == Orientation::kAlong;
  // The original draws an anchor's letter over the cells; elsewhere it takes the cell's place.
  if (!lettered || has_original_threads(input.spec))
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
  lettered
      ? add_thread_letters(part, letters,
                           {.turn = {.rule = along ? Turn::Rule::kRunning : Turn::Rule::kHanging}})
      : add_cords(part, Turn::Rule::kHanging);

  const double room = part.figure.pitch.x * part.figure.density / stage::kLetterEm;
  const double cell_height = input.spec.behaviour.cell_height;
  for (Mark& mark : part.marks) {
    const bool on_thread = mark.thread >= 0;
    if (on_thread) {
      const int root = roots.cells[mark.thread];
      mark.picture_color = part.marks[root >= 0 ? root : part.figure.cells.end() - 1].picture_color;
    }
    if (mark.form != Mark::Form::kLetter) continue;
    mark.size = on_thread ? part.figure.thread_em : part.figure.em;
    // A thread of its own size has no grid to keep to.
    const bool unbounded = on_thread && (along || mark.size != part.figure.em);
    mark.room = unbounded || alphabet.letters()[mark.letter].wide ? 2 * room : room;
    if (!on_thread) mark.room /= cell_height;
  }
  if (along) space_by_advances(part, alphabet);
}

}  // namespace letterstrings
