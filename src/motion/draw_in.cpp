// Brings in the second of two shapes. The letters at hand first morph into the first shape's new
// place. Then yarn runs out of that shape, hangs in a loop between the two, and lays the second one
// row by row. As in a knit, a letter's path is a closed-form function of the time left until it is
// laid. Each row is laid from its far end, so the yarn always comes in over cells that are still
// empty.

#include <algorithm>
#include <utility>

#include "motion/effects.h"
#include "motion/marks.h"

namespace letterstrings {
namespace {

// Shares of the time.
constexpr double kMovingAside = 0.36;
constexpr double kFirstSetsOut = 0.28;
constexpr double kTrip = 0.2;  ///< How long a letter takes from the one shape to the other.

constexpr int kStrands = 5;

struct Stitches {
  std::vector<int> cells;  ///< In the order in which they are laid.
  Vec2 source;             ///< A cell of the first shape.
  Vec2 inlet;              ///< Where its yarn reaches the second.
};

/// The second shape in bands from top to bottom, each fed from the first shape's nearest cell.
std::vector<Stitches> stitches_for(const Scene& scene, const Figure& figure, const Rect& second) {
  std::vector<Stitches> strands(kStrands);
  const bool is_below =
      second.centre().y - figure.subject.centre().y > second.centre().x - figure.subject.centre().x;
  std::vector<int> first_cells;
  for (const int cell : figure.cells.each()) {
    const Vec2 home = scene.marks[cell].home;
    const double across = is_below ? (home.x - second.left) / second.width()
                                   : (home.y - second.top) / second.height();
    (second.contains(home) ? strands[std::clamp(int(kStrands * across), 0, kStrands - 1)].cells
                           : first_cells)
        .push_back(cell);
  }
  for (Stitches& strand : strands) {
    // It starts at the side that is far from the first shape.
    std::ranges::stable_sort(strand.cells, {}, [&](int cell) {
      const Mark& mark = scene.marks[cell];
      return is_below ? -mark.row : -mark.column;
    });
    if (strand.cells.empty() || first_cells.empty()) continue;
    const Vec2 last = strand.inlet =
        figure.artwork->second.clamp(scene.marks[strand.cells.back()].home);
    strand.source =
        scene
            .marks[std::ranges::min(
                first_cells, {}, [&](int cell) { return distance(scene.marks[cell].home, last); })]
            .home;
  }
  return strands;
}

void lay(const Scene& scene, World& world, const Stitches& strand, double now) {
  for (std::size_t i = 0; i < strand.cells.size(); ++i) {
    const Mark& mark = scene.marks[strand.cells[i]];
    MarkState& state = world.marks[strand.cells[i]];
    const double t =
        (now - mix(kFirstSetsOut, 0.98 - kTrip, double(i) / double(strand.cells.size()))) / kTrip;
    if (t >= 1 && !std::exchange(state, {}).attached())
      world.tally(Happening::Kind::kKnitted, mark.home.x);
    if (t <= 0 || t >= 1) continue;
    const Vec2 home = mark.home + Vec2{mark.shift, 0};
    const Vec2 sag = mix(strand.source, strand.inlet, 0.5) +
                     Vec2{0, 0.55 * std::abs(strand.inlet.x - strand.source.x)};
    // The yarn keeps to one line for most of the way, and only then fans out to its cells.
    const Vec2 aim = mix(strand.inlet, home, smoothstep(2.5 * t - 1.5));
    const Vec2 near = mix(strand.source, sag, t);
    const Vec2 far = mix(sag, aim, t);
    const Vec2 along = unit_or(far - near, {1, 0});
    state = {
        .where = MarkState::Where::kLoose,
        .position = mix(near, far, t),
        .right = unit_or(
            mix(along * (along.x < 0 ? -1 : 1), mark.turn.right, smoothstep(4 * t - 3)), {1, 0}),
        .scale = static_cast<float>(smoothstep(8 * t)),
        .strung_to = i == 0 ? -1 : strand.cells[i - 1],
        .wash = static_cast<float>(smoothstep(8 * t - 7))};
  }
}

}  // namespace

void start(const Scene& scene, World& world, const TimedEffect& effect,
           const TimedEffect::DrawIn& /*draw*/) {
  const Figure& figure = scene.figures[effect.figure];
  // The sign between the two comes last, when no yarn has to cross it.
  Rect second = figure.artwork->second;
  if (!figure.artwork->sign.empty()) second.enclose(figure.artwork->sign);
  second = second.grown(0.7 * figure.pitch.x, 0.7 * figure.pitch.y);
  TimedEffect aside = effect;
  aside.span.end = std::max(effect.span.start + 1,
                            round_to_int(mix(effect.span.start, effect.span.end, kMovingAside)));
  start_morph(scene, world, aside, second);
  world.effects.emplace_back(
      [effect, strands = stitches_for(scene, figure, second)](const Scene& same_scene, World& now) {
        const double share = eased_progress(effect, now);
        for (const Stitches& strand : strands) lay(same_scene, now, strand, share);
        if (share < 1) return true;
        settle_in(same_scene, now, same_scene.figures[effect.figure]);
        land_body(same_scene, now, {1, 0});
        return false;
      });
}

}  // namespace letterstrings
