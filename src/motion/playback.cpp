#include "motion/playback.h"

#include <algorithm>
#include <utility>

#include "base/timing.h"
#include "motion/cells.h"

namespace letterstrings {
namespace {

/// Ticks over which a loop's remaining difference is spread.
constexpr int kBlendTicks = 90;
constexpr double kSeamFadeTicks = 12;

/// Without its marks.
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
          .cursor = world.cursor};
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

}  // namespace letterstrings
