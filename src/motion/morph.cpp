// Flies the letters in the picture into the cells of the next shape. Letters are matched to cells
// by rank: both sets are thinned evenly to one size, sorted by x, cut into columns, and sorted by y
// in each column. That is a cheap stand-in for optimal transport, in O(n log n), and it keeps
// neighbours together. Spare letters shrink into cells that others fill, and missing ones come from
// outside the picture. A trip is a closed-form curve: an eased line, plus a bow, the letter's
// first velocity and an overshoot. Those three vanish at its end, so the letter lands in its cell.

#include <algorithm>

#include "base/portable_math.h"
#include "motion/effects.h"
#include "motion/marks.h"

namespace letterstrings {
namespace {

// Shares of the time. Starts sweep across the shape; by default from left to right, as a word is
// written.
constexpr double kSweep = 0.355;
constexpr double kScatter = 0.045;
constexpr double kTripShare = 0.45;

// Shares of one letter's trip.
constexpr double kTravel = 0.78;         ///< By then the letter has reached its cell.
constexpr double kOvershootFrom = 0.5;   ///< It starts to go past the cell,
constexpr double kOvershootRamp = 0.25;  ///< and takes this long to do so, and to come back.
constexpr double kWashFrom = 0.8;        ///< The artwork under the cell starts to show,
constexpr double kWashRamp = 0.12;       ///< and takes this long to be whole.
constexpr double kMergeRamp = 0.3;  ///< A spare letter shrinks for this long before it arrives.

// Shares of the trip's length.
constexpr double kMeanBow = 0.1;  ///< How far the way bends to one side.
constexpr double kBowSpread = 0.16;
constexpr double kLift = 0.08;  ///< How far it bends upwards.
constexpr double kOvershoot = 0.05;

constexpr double kMostOvershootEms = 1.2;
constexpr double kTumbleSpread = 2.4;    ///< Radians, halfway there.
constexpr double kSwell = 0.3;           ///< How much larger a letter is halfway there.
constexpr double kIncomingSpread = 1.2;  ///< Radians, among letters that come from outside.
constexpr double kSpareTumble = 0.25;    ///< Radians a tick, for a letter that finds no cell.

/// A letter on its way into a cell. With no cell it is spare, and with no source it comes from
/// outside.
struct Trip {
  int source = -1;
  int cell = -1;
  double start = 0;
  bool merges = false;  ///< The letter is spare, and vanishes into a cell that another fills.
  bool begun = false;
  MarkState from;
  Vec2 velocity;
};

struct Spot {
  Vec2 at;
  int mark = 0;
};

void sort_by(std::span<Spot> spots, double Vec2::*axis) {
  std::stable_sort(spots.begin(), spots.end(),
                   [&](const Spot& a, const Spot& b) { return a.at.*axis < b.at.*axis; });
}

/// Leaves `count` spots, taken evenly from left to right and then ordered in columns, so that
/// neighbours fly together. Returns the others.
std::vector<Spot> keep_evenly(std::vector<Spot>& spots, std::size_t count) {
  sort_by(spots, &Vec2::x);
  std::vector<Spot> kept;
  std::vector<Spot> others;
  for (std::size_t i = 0; i < spots.size(); ++i)
    ((i + 1) * count / spots.size() > i * count / spots.size() ? kept : others).push_back(spots[i]);
  const auto column = static_cast<std::size_t>(2 * std::sqrt(double(count))) + 1;
  for (std::size_t first = 0; first < count; first += column)
    sort_by(std::span(kept).subspan(first, std::min(column, count - first)), &Vec2::y);
  spots = std::move(kept);
  return others;
}

std::vector<Trip> plan_trips(const Scene& scene, const World& world, const TimedEffect& effect,
                             const Rect& left_out) {
  const Figure& figure = scene.figures[effect.figure];
  std::vector<Spot> sources;
  std::vector<Spot> cells;
  std::vector<Spot> blanks;
  Rect spread;
  for (const int mark : letters_in_view(scene, world)) {
    (scene.draws(scene.marks[mark]) ? sources : blanks)
        .push_back({as_drawn(scene, world, mark).position, mark});
    spread.include(as_drawn(scene, world, mark).position);
  }
  std::vector<Trip> trips;
  const auto add = [&](int source, int cell, Vec2 at, const Rect& across) {
    const double share = turn_from(effect.from.value_or(Side::kLeft), across, at);
    trips.push_back(
        {source, cell,
         kSweep * share + kScatter * random_for(scene, std::max(source, cell), effect).next()});
  };
  for (const int cell : figure.cells.each()) {
    if (left_out.contains(scene.marks[cell].home)) continue;
    if (scene.draws(scene.marks[cell])) {
      cells.push_back({scene.marks[cell].home, cell});
    } else {
      add(-1, cell, scene.marks[cell].home, figure.subject);
    }
  }
  const std::size_t count = std::min(sources.size(), cells.size());
  std::vector<Spot> spares = keep_evenly(sources, count);
  const bool merge = !cells.empty();
  if (!merge) {
    for (const Spot& spare : spares) add(spare.mark, -1, spare.at, spread);
  }
  for (const Spot& blank : blanks) add(blank.mark, -1, blank.at, spread);
  for (const Spot& missing : keep_evenly(cells, count))
    add(-1, missing.mark, missing.at, figure.subject);
  for (std::size_t i = 0; i < count; ++i)
    add(sources[i].mark, cells[i].mark, cells[i].at, figure.subject);
  if (merge) keep_evenly(spares, spares.size());
  for (std::size_t i = 0; merge && i < spares.size(); ++i) {
    const Spot& cell = cells[i * cells.size() / spares.size()];
    add(spares[i].mark, cell.mark, cell.at, figure.subject);
    trips.back().merges = true;
  }
  return trips;
}

/// Just outside the picture, roughly straight out from the shape's middle.
Vec2 outside(const Scene& scene, const Rect& visible, const Mark& cell, Random& random) {
  const Vec2 out = unit_or(cell.home - scene.figures[cell.figure].subject.centre(), {0, 1});
  const Vec2 way = turned(out, portable::direction(kIncomingSpread * random.centred()));
  const Rect beyond = visible.grown(3 * cell.size, 3 * cell.size);
  const auto reach = [](double from, double step, double low, double high) {
    return std::abs(step) < 1e-9 ? 1e18 : ((step < 0 ? low : high) - from) / step;
  };
  const double far = std::min(reach(cell.home.x, way.x, beyond.left, beyond.right),
                              reach(cell.home.y, way.y, beyond.top, beyond.bottom));
  return cell.home + way * (beyond.contains(cell.home) ? far * random.between(1, 1.3) : 0);
}

class Morph {
 public:
  Morph(const Scene& scene, const World& world, const TimedEffect& effect, const Rect& left_out)
      : effect_(effect),
        is_whole_(left_out.empty()),
        visible_(scene.visible_during(effect.span)),
        trips_(plan_trips(scene, world, effect, left_out)) {}

  bool operator()(const Scene& scene, World& world) {
    const Figure& figure = scene.figures[effect_.figure];
    const double now = progress(effect_, world);
    for (Trip& trip : trips_) {
      if (now < trip.start) continue;
      if (!std::exchange(trip.begun, true)) begin(scene, world, trip, now);
      if (trip.cell < 0) continue;
      const double t = std::min((now - trip.start) / kTripShare, 1.0);
      if (trip.merges) {
        merge(scene, world, trip, t);
      } else {
        if (t == 1 && !world.marks[trip.cell].attached())
          world.tally(Happening::Kind::kLanded, scene.marks[trip.cell].home.x);
        world.marks[trip.cell] = t == 1 ? MarkState{} : under_way(scene, world, trip, t);
      }
    }
    if (!is_whole_) return now < 1;
    for (const int thread : figure.threads.each()) lower_thread(scene, world, thread, now);
    if (now >= kSweep + kScatter + kTravel * kTripShare && !std::exchange(has_landed_, true))
      land_body(scene, world, {0, 1});
    if (now == 1) settle_in(scene, world, figure);
    return now < 1;
  }

 private:
  /// The cell's mark takes the source's place and look, so that indices stay as they are.
  void begin(const Scene& scene, World& world, Trip& trip, double now) const {
    Random random = random_for(scene, std::max(trip.source, trip.cell), effect_);
    const bool has_source = trip.source >= 0 && !world.marks[trip.source].hidden();
    if (trip.cell < 0) {
      const Vec2 push{5 * random.centred(), random.between(-3, 2)};
      if (has_source)
        let_fall(scene, world, trip.source, Grain::Phase::kLeaving, push, kSpareTumble, random);
      return;
    }
    const Mark& cell = scene.marks[trip.cell];
    trip.start = std::min(now, kSweep + kScatter);
    trip.from = {.position = outside(scene, visible_, cell, random)};
    if (!has_source) return;
    trip.from = as_drawn(scene, world, trip.source);
    trip.velocity = velocity_of(scene, world, trip.source);
    if (trip.merges) return loosen(scene, world, trip.source);
    trip.from.guise = trip.source;
    trip.from.scale *= static_cast<float>(scene.marks[trip.source].size / cell.size);
    hide(scene, world, trip.source);
  }

  void merge(const Scene& scene, World& world, const Trip& trip, double t) const {
    MarkState& state = world.marks[trip.source];
    if (state.hidden()) return;
    const MarkState flying = under_way(scene, world, trip, t);
    state.position = flying.position;
    state.right = flying.right;
    state.depth = flying.depth;
    state.scale = flying.scale * static_cast<float>(smoothstep((kTravel - t) / kMergeRamp));
    if (t >= kTravel) hide(scene, world, trip.source);
  }

  [[nodiscard]] MarkState under_way(const Scene& scene, const World& world, const Trip& trip,
                                    double t) const {
    const Mark& cell = scene.marks[trip.cell];
    Random random = random_for(scene, trip.merges ? trip.source : trip.cell, effect_);
    const Vec2 home = stirred(scene, cell, world) + Vec2{cell.shift, 0};
    const Vec2 way = home - trip.from.position;
    // With no ease of its own, a letter arrives early, overshoots a little, and settles back.
    const double share = effect_.ease ? eased(*effect_.ease, t) : smoothstep(t / kTravel);
    const double along = std::min(share, 1.0);
    const double overshoot = effect_.ease ? 0
                                          : smoothstep((t - kOvershootFrom) / kOvershootRamp) *
                                                smoothstep((1 - t) / kOvershootRamp);
    const double midway = 4 * along * (1 - along);
    const Vec2 arc = Vec2{way.y, -way.x} * (kMeanBow + kBowSpread * random.centred()) +
                     Vec2{0, -kLift * length(way)};
    const double coasting = kTripShare * (effect_.span.end - effect_.span.start) * t * (1 - along) *
                            (1 - along) * (1 - t);
    const Vec2 right = unit_or(mix(trip.from.right, cell.turn.right, along), cell.turn.right);
    return {.where = MarkState::Where::kLoose,
            .guise = trip.from.guise,
            .position =
                trip.from.position + way * share + arc * midway + trip.velocity * coasting +
                unit_or(way, {}) *
                    (std::min(kOvershoot * length(way), kMostOvershootEms * cell.size) * overshoot),
            .right = turned(right, portable::direction(kTumbleSpread * random.centred() * midway)),
            .scale = static_cast<float>(mix(trip.from.scale, 1, along) * (1 + kSwell * midway)),
            .own = static_cast<float>(smoothstep(2 * along - 0.5)),
            .depth = static_cast<float>(mix(trip.from.depth * (1 - along),
                                            flying_depth(scene.figures[cell.figure], random.next()),
                                            midway)),
            .wash = static_cast<float>(smoothstep((t - kWashFrom) / kWashRamp))};
  }

  /// A thread runs out of its anchor as off a spool, tip first, and each letter grows as it comes.
  void lower_thread(const Scene& scene, World& world, int thread, double now) const {
    const Figure& figure = scene.figures[effect_.figure];
    const auto [first, count] = scene.rig.threads[thread];
    const double across =
        turn_from(effect_.from.value_or(Side::kLeft), figure.subject, scene.hanging[first]);
    const double start = kSweep * across + 0.8 * kTripShare;
    if (now <= start) return;
    const double out = count * smoothstep((now - start) / (1 - start));
    for (int i = 0; i < count; ++i) {
      const double index = i - (count - out);  // Where in the hanging thread it has got to.
      const int above = first + std::clamp(static_cast<int>(index), 0, count - 2);
      const int mark = figure.mark_of(first + i);
      world.solver.set_mode(first + i, NodeMode::kGuided);
      world.solver.place(first + i,
                         mix(scene.hanging[above], scene.hanging[above + 1],
                             std::max(index, 0.0) - (above - first)),
                         {});
      if (index > -1)
        world.marks[mark] = {.scale =
                                 static_cast<float>(smoothstep((index + 1) / std::min(i + 1, 3)))};
    }
  }

  TimedEffect effect_;
  bool is_whole_;
  Rect visible_;
  std::vector<Trip> trips_;
  bool has_landed_ = false;
};

}  // namespace

void start(const Scene& scene, World& world, const TimedEffect& effect,
           const TimedEffect::Morph& /*morph*/) {
  start_morph(scene, world, effect, {});
}

void start_morph(const Scene& scene, World& world, const TimedEffect& effect,
                 const Rect& left_out) {
  drop_cords(scene, world);
  world.figure = effect.figure;
  world.happenings.push_back({Happening::Kind::kMorphBegan,
                              scene.figures[effect.figure].subject.centre().x,
                              effect.span.end - effect.span.start});
  world.effects.emplace_back(Morph(scene, world, effect, left_out));
}

}  // namespace letterstrings
