// Knits a shape, as unravelling played backwards. The solver cannot run in reverse, so a letter's
// path is a closed-form function of the time left until its stitch is laid. It rises from below the
// picture, and slows as a fall would in reverse. The stitches of a strand are laid one after
// another, from the top row down, so those still on their way string out into a zigzag that looks
// like yarn. Since nothing is simulated, every letter is exactly in its cell when the time is up.

#include <algorithm>
#include <utility>

#include "base/portable_math.h"
#include "motion/effects.h"
#include "motion/marks.h"

namespace letterstrings {
namespace {

/// The share of the time that a letter takes to rise through the whole picture.
constexpr double kRise = 0.21;
/// The share of the time at which the last row, the lowest, is laid.
constexpr double kLastRow = 0.98;

// A letter's rise.
constexpr double kSwayRadians = 7;     ///< How far its sway turns on the way.
constexpr double kSway = 0.02;         ///< The sway's reach, as a share of the depth.
constexpr double kLandingPace = 0.12;  ///< Its speed as it lands, as a share of the mean.
constexpr double kWashPace = 10;       ///< The artwork shows in the last tenth of the way.

class Knit {
 public:
  Knit(const Scene& scene, const TimedEffect& effect)
      : effect_(effect), one_tick_(1.0 / (effect.span.end - effect.span.start)) {
    const Figure& figure = scene.figures[effect.figure];
    const auto cells = figure.cells.each();
    const auto threads = figure.threads.each();
    std::vector<Strand> strands =
        strands_for(scene, effect.figure, {threads.begin(), threads.end()});
    share_out(scene, {cells.begin(), cells.end()}, Sharing::kFromItsStart, strands);
    strands_ = std::make_shared<const std::vector<Strand>>(std::move(strands));
    Rect all = figure.subject;
    for (const int node : figure.nodes.each()) all.include(scene.hanging[node]);
    depth_ = std::max(scene.visible_during(effect.span).bottom - all.top, 0.0) +
             3 * std::max(figure.em, figure.thread_em);
  }

  bool operator()(const Scene& scene, World& world) const {
    const double now = eased_progress(effect_, world);
    if (now == 1) {
      settle_in(scene, world, scene.figures[effect_.figure]);
      land_body(scene, world, {0, -1});
      return false;
    }
    for (const Strand& strand : *strands_) {
      raise_yarn(scene, world, strand, now);
      if (strand.thread >= 0) raise_thread(scene, world, strand, now);
    }
    return true;
  }

 private:
  /// The share of its rise that a stitch has yet to make: 1 below the picture, 0 in its place.
  [[nodiscard]] double way_left(const Scene& scene, const Strand& strand, double height,
                                double now) const {
    if (effect_.from) height = 1 - delayed(1 - height, scene, strand, effect_.from);
    const double laid = mix(std::min(kRise + one_tick_, kLastRow), kLastRow,
                            (1 - height) * mix(0.75, 1, 1 - height));
    return std::max(laid - now, 0.0) / kRise;
  }

  /// True from a tick before a letter rises, so that even a fast one starts outside the picture.
  [[nodiscard]] bool has_set_out(double left) const { return left <= 1 + one_tick_ / kRise; }

  [[nodiscard]] Vec2 raised(Vec2 home, const Strand& strand, double left) const {
    const double sway = portable::sin(kSwayRadians * left + 0.05 * strand.start.x) * kSway *
                        depth_ * std::min(left, 1.0) * std::min(4 * left, 1.0);
    return {mix(home.x, strand.start.x, 0.5 * smoothstep(left)) + sway,
            home.y + depth_ * left * mix(kLandingPace, 1, std::min(left, 1.0))};
  }

  void raise_yarn(const Scene& scene, World& world, const Strand& strand, double now) const {
    const Figure& figure = scene.figures[effect_.figure];
    std::optional<Vec2> below;
    for (const Stitch& stitch : strand.stitches) {
      MarkState& state = world.marks[stitch.cell];
      const double left = way_left(scene, strand, stitch.height, now);
      if (left == 0 && !std::exchange(state, {}).attached())
        world.tally(Happening::Kind::kKnitted, scene.marks[stitch.cell].home.x);
      if (left == 0 || !has_set_out(left)) continue;
      const Mark& mark = scene.marks[stitch.cell];
      const Vec2 position =
          raised(world.body.now.placed(figure, mark.home) + Vec2{mark.shift, 0}, strand, left);
      const Vec2 along = unit_or(position - below.value_or(position), mark.turn.right);
      const double loose = smoothstep(3 * left);
      state = {.where = MarkState::Where::kLoose,
               .position = position,
               .right = unit_or(mix(mark.turn.right, along * (along.x < 0 ? -1 : 1), loose),
                                mark.turn.right),
               .scale = static_cast<float>(mix(1, yarn_em(figure) / figure.em, loose)),
               .strung_to = &stitch == &strand.stitches.back() ? -1 : (&stitch + 1)->cell,
               .wash = static_cast<float>(1 - smoothstep(kWashPace * left))};
      below = position;
    }
  }

  void raise_thread(const Scene& scene, World& world, const Strand& strand, double now) const {
    const Figure& figure = scene.figures[effect_.figure];
    const auto [first, count] = scene.rig.threads[strand.thread];
    const double left =
        way_left(scene, strand, strand.stitches.empty() ? 0 : strand.stitches.front().height, now);
    for (int node = first; has_set_out(left) && node < first + count; ++node) {
      // The tip trails a little.
      const double trailing = left * (1 + 0.25 * (node - first) / count);
      world.solver.set_mode(node, NodeMode::kGuided);
      world.solver.place(node, raised(scene.hanging[node], strand, trailing), {});
      const bool is_tied = node == first && left > 0 && !strand.stitches.empty();
      world.marks[figure.mark_of(node)] = {.strung_to =
                                               is_tied ? strand.stitches.front().cell : -1};
    }
  }

  TimedEffect effect_;
  double one_tick_;  ///< As a share of the time.
  std::shared_ptr<const std::vector<Strand>> strands_;
  double depth_ = 0;
};

}  // namespace

void start(const Scene& scene, World& world, const TimedEffect& effect,
           const TimedEffect::Knit& /*knit*/) {
  world.effects.clear();
  drop_cords(scene, world);
  for (const int mark : letters_in_view(scene, world)) {
    Random random = random_for(scene, mark, effect);
    // Yarn keeps its line as it falls, and anything else comes apart.
    const bool yarn = world.marks[mark].where == MarkState::Where::kYarn;
    const Vec2 push = yarn ? Vec2{} : Vec2{1.5 * random.centred(), 2.5 * random.next()};
    const int strung_to = world.marks[mark].strung_to;
    let_fall(scene, world, mark, Grain::Phase::kLeaving, push, yarn ? 0 : 0.15, random);
    if (!yarn) continue;
    world.debris.grains[mark].chance = 0;
    world.marks[mark].strung_to = strung_to;
  }
  world.strands.clear();
  world.figure = effect.figure;
  world.effects.emplace_back(Knit(scene, effect));
}

}  // namespace letterstrings
