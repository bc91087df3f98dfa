// Plays a scene, and makes its loop seamless. A damped system that is driven periodically tends to
// forget how it started, and to settle into the period of its drive. So the breeze and the wobble
// are rounded to whole cycles of the loop, and about half a minute of rounds is played unseen. Some
// difference remains between the start and the end of the round that is shown. To hide it, the
// world at the end carries on into the next round, and the first 90 ticks at most fade from its
// poses to the round's own. The first frame thus follows from the last by an ordinary step.

#include "motion/playback.h"

#include <algorithm>
#include <utility>

#include "base/portable_math.h"
#include "base/random.h"
#include "base/timing.h"
#include "motion/marks.h"

namespace letterstrings {
namespace {

/// Whether the figure that is there is whole and alone; or, if the clip starts empty, nothing
/// shows.
bool is_as_it_began(const Scene& scene, const World& world) {
  if (!world.first_change) return true;
  const bool empty = scene.timeline.starts_empty;
  for (int i = 0; i < std::ssize(scene.marks); ++i) {
    const Mark& mark = scene.marks[i];
    if (mark.figure == world.figure && !empty) {
      if (!world.marks[i].attached()) return false;
    } else if (!world.marks[i].hidden() && scene.draws(mark) &&
               world.visible.contains(as_drawn(scene, world, i).position)) {
      return false;
    }
  }
  const Figure& figure = scene.figures[world.figure];
  return empty || (std::ranges::all_of(figure.links.each(),
                                       [&](int link) { return world.solver.links()[link]; }) &&
                   std::ranges::all_of(figure.nodes.each(), [&](int node) {
                     return world.solver.mode(node) == scene.rig.modes[node];
                   }));
}

}  // namespace

Opening::Opening(const Scene& scene) : world(scene), events(open_round(scene, world)) {
  Events next_events;
  for (int played = 0; played < unseen_ticks(scene.loop_ticks); played += scene.loop_ticks) {
    if (carried_over) {
      world = *carried_over;
      events = next_events;
    }
    World& round = carried_over.emplace(world);
    while (round.tick < scene.loop_ticks) step(scene, round);
    const std::optional<Vec2> first = world.pointer.position;
    const std::optional<Vec2> last = round.pointer.position;
    pointer_jumps_at_seam = first && (!last || distance(*first, *last) > 0.5);
    first_change = round.first_change.value_or(first_change);
    closes = is_as_it_began(scene, round);
    // A shape that has arrived afresh owes nothing to the round before, so two rounds are enough.
    const bool repeats = round.figure > 0 && played > 0;
    next_events = open_round(scene, round);
    if (!closes || repeats) break;
  }
}

int unseen_ticks(int loop_ticks) {
  // Half a minute damps the start away; a short loop needs more rounds for that than a long one.
  return loop_ticks == 0 ? 0 : loop_ticks * std::max(30 * kTicksPerSecond / loop_ticks + 1, 2);
}

Scene with_whole_cycles(Scene scene) {
  if (scene.loop_ticks == 0) return scene;
  const double once = portable::kTau / to_seconds(scene.loop_ticks);
  const auto cycles = [&](double frequency) { return std::max(1, round_to_int(frequency / once)); };
  scene.cell_motion.wobble_frequency = once * cycles(scene.cell_motion.wobble_frequency);
  for (int thread = 0; thread < std::ssize(scene.rig.breeze); ++thread) {
    std::vector<Gust>& gusts = scene.rig.breeze[thread];
    for (Gust& gust : gusts) gust.frequency = once * cycles(gust.frequency);
    if (gusts.size() != 1) continue;
    // Most threads now share one frequency, so an overtone keeps them out of step.
    Random random(scene.seed, "overtone", thread - scene.figure_of({thread}).threads.first);
    const int overtone = cycles(gusts[0].frequency) + 1 + random.below(2);
    gusts.push_back({0.3 * gusts[0].amplitude, once * overtone, portable::kTau * random.next()});
  }
  return scene;
}

namespace {

/// Ticks over which a loop's remaining difference is spread.
constexpr int kBlendTicks = 90;
constexpr double kSeamFadeTicks = 12;

/// The world's pose, with its marks not yet placed.
Pose pose_of(const World& world) {
  const std::span<const Vec2> nodes = world.solver.positions();
  return {.tick = double(world.tick),
          .nodes = {nodes.begin(), nodes.end()},
          .links = world.solver.links(),
          .states = world.marks,
          .figure = world.figure,
          .pointer = world.pointer.position,
          .down = world.pointer.down,
          .held = world.solver.held(),
          .cursor = world.cursor,
          .body = world.body.now};
}

void add_marks(const Scene& scene, Pose& pose) {
  place_marks(scene, pose);
  if (pose.tick > 0 || scene.loop_ticks > 0) stir_cells(scene, pose);
}

}  // namespace

Playback::Playback(const Scene& scene, const Opening& opening)
    : scene_(&scene),
      opening_(&opening),
      world_(opening.world),
      carried_over_(opening.carried_over) {}

const Pose& Playback::pose_at(int tick) {
  if (tick == latest_.tick) return latest_;
  if (tick == before_latest_.tick) return before_latest_;
  require(tick > latest_.tick, "playback only goes forwards");
  const int period = scene_->loop_ticks;
  const int blend_ticks = std::min({kBlendTicks, period, opening_->first_change - 1});
  if (tick >= blend_ticks) carried_over_.reset();
  while (world_.tick < tick) {
    events_ = step(*scene_, world_);
    if (carried_over_) step(*scene_, *carried_over_);
  }
  before_latest_ = std::exchange(latest_, pose_of(world_));
  if (carried_over_) {
    latest_ =
        mix(pose_of(*carried_over_), latest_, smoothstep(static_cast<double>(tick) / blend_ticks));
  }
  if (opening_->pointer_jumps_at_seam) {
    latest_.cursor.opacity *= std::min(1.0, std::min(tick, period - tick) / kSeamFadeTicks);
  }
  add_marks(*scene_, latest_);
  return latest_;
}

Pose Playback::at(double tick) {
  const int whole = static_cast<int>(tick);
  if (tick == whole) return pose_at(whole);
  pose_at(whole);
  pose_at(whole + 1);
  return events_.jumped ? before_latest_ : mix(before_latest_, latest_, tick - whole);
}

Pose live_pose(const Scene& scene, const World& world) {
  Pose pose = pose_of(world);
  add_marks(scene, pose);
  return pose;
}

Pose static_pose(const Scene& scene) {
  // Even a clip that starts empty shows its shape here.
  Pose pose = pose_of(World(scene));
  if (!pose.states.empty())
    std::fill_n(pose.states.begin(), scene.figures.front().marks().count, MarkState{});
  place_marks(scene, pose);
  return pose;
}

namespace {

int checkpoint_interval(const Scene& scene, int ticks) {
  constexpr std::size_t kBytes = 128 << 20;
  constexpr std::size_t kBytesPerMark = 400;  // In a world and two poses.
  constexpr int kShortest = 15;
  const auto most = static_cast<int>(
      std::clamp<std::size_t>(kBytes / kBytesPerMark / (scene.marks.size() + 1), 1, 256));
  return std::max(kShortest, ticks / most + 1);
}

}  // namespace

Seeker::Seeker(const Scene& scene, const Opening& opening, int ticks)
    : interval_(checkpoint_interval(scene, ticks)),
      playback_(scene, opening),
      checkpoints_{playback_} {}

Pose Seeker::at(double tick) {
  const int wanted = static_cast<int>(tick) / interval_;
  const Playback& nearest = checkpoints_[std::min<std::size_t>(wanted, checkpoints_.size() - 1)];
  if (playback_.earliest() > tick || playback_.earliest() < nearest.earliest()) playback_ = nearest;
  while (std::ssize(checkpoints_) <= wanted) {
    playback_.at(static_cast<double>(checkpoints_.size()) * interval_);
    checkpoints_.push_back(playback_);
  }
  return playback_.at(tick);
}

}  // namespace letterstrings
