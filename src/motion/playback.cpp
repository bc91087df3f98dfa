#include "motion/playback.h"

#include <algorithm>
#include <utility>

#include "base/portable_math.h"

namespace letterstrings {
namespace {

/// Ticks over which a loop's remaining difference is spread.
constexpr int kBlendTicks = 90;
constexpr double kSeamFadeTicks = 12;

std::vector<Vec2> cell_positions(const Choreography& choreography, int tick,
                                 std::optional<Vec2> pointer) {
  const Layout& layout = *choreography.layout;
  const CellSettings& settings = choreography.cells;
  const bool at_home = tick == 0 && choreography.period == 0;
  const double angle = layout.wobble_frequency * to_seconds(tick);
  std::vector<Vec2> positions;
  positions.reserve(layout.cells.size());
  for (const Cell& cell : layout.cells) {
    Vec2& position = positions.emplace_back(cell.home);
    if (at_home) continue;
    position +=
        Vec2{1, 0.6} * (settings.wobble / layout.density * portable::sin(angle + cell.phase));
    const Vec2 away = cell.home - pointer.value_or(cell.home);
    if (const double d = length(away); d > 0.01 && d < settings.push_radius) {
      position += away * (settings.push * (1 - d / settings.push_radius) / d);
    }
  }
  return positions;
}

bool resets(const PointerInput& input) {
  return std::any_of(input.actions.begin(), input.actions.end(), [](const PointerAction& action) {
    return action.type == PointerAction::Type::kReset;
  });
}

}  // namespace

Choreography::Choreography(std::shared_ptr<const Layout> scene,
                           std::shared_ptr<const DragPath> drag, const CellSettings& cell_settings,
                           int loop_ticks)
    : layout(std::move(scene)),
      path(std::move(drag)),
      cells(cell_settings),
      period(loop_ticks),
      opening{Simulation(layout->rig, layout->physics), {}} {
  for (int played = 0; played < unseen_ticks(period); played += period) {
    if (ending) opening = *ending;
    Take take(opening, *path);
    const std::optional<Vec2> first = take.input().position;
    while (take.tick() < period) take.advance();
    ending = take.state();
    const std::optional<Vec2> last = take.input().position;
    pointer_jumps_at_seam = first && (!last || distance(*first, *last) > 0.5);
  }
}

int Choreography::unseen_ticks(int loop_ticks) {
  // Half a minute damps the start away; a short loop needs more rounds for that than a long one.
  return loop_ticks == 0 ? 0 : loop_ticks * std::max(30 * kTicksPerSecond / loop_ticks + 1, 2);
}

Playback::Playback(const Choreography& choreography)
    : choreography_(&choreography), take_(choreography.opening, *choreography.path) {
  if (choreography.ending) carried_over_.emplace(*choreography.ending, *choreography.path);
}

const Pose& Playback::pose_at(int tick) {
  if (tick == posed_tick_) return latest_;
  if (tick < posed_tick_) return before_latest_;
  const int period = choreography_->period;
  const int blend_ticks = std::min(kBlendTicks, period);
  if (tick >= blend_ticks) carried_over_.reset();
  while (take_.tick() < tick) {
    take_.advance();
    if (carried_over_) carried_over_->advance();
  }
  before_latest_ = std::exchange(latest_, take_.pose());
  posed_tick_ = tick;
  if (carried_over_) {
    latest_ =
        mix(carried_over_->pose(), latest_, smoothstep(static_cast<double>(tick) / blend_ticks));
  }
  if (choreography_->pointer_jumps_at_seam) {
    latest_.cursor.opacity *= std::min(1.0, std::min(tick, period - tick) / kSeamFadeTicks);
  }
  latest_.cells = cell_positions(*choreography_, tick, latest_.pointer);
  return latest_;
}

Pose Playback::at(double tick) {
  const int whole = static_cast<int>(tick);
  if (tick == whole) return pose_at(whole);
  pose_at(whole);
  pose_at(whole + 1);
  // A reset is a cut, not a move.
  return resets(take_.input()) ? before_latest_ : mix(before_latest_, latest_, tick - whole);
}

Pose static_pose(const Layout& layout) {
  Pose pose{.nodes = layout.rig.start};
  for (const Cell& cell : layout.cells) pose.cells.push_back(cell.home);
  return pose;
}

}  // namespace letterstrings
