#pragma once

#include <memory>
#include <optional>

#include "layout/layout.h"
#include "motion/take.h"

namespace letterstrings {

/// A layout, a drag path, and the state in which the clip opens. Immutable.
struct Choreography {
  /// With `loop_ticks`, this runs the path round unseen until the motion nearly repeats.
  Choreography(std::shared_ptr<const Layout> scene, std::shared_ptr<const DragPath> drag,
               const CellSettings& cell_settings, int loop_ticks);

  /// How many ticks those rounds take.
  static int unseen_ticks(int loop_ticks);

  std::shared_ptr<const Layout> layout;
  std::shared_ptr<const DragPath> path;
  CellSettings cells;
  int period = 0;  ///< Ticks in the loop; 0 if there is none.
  TakeState opening;
  /// In a loop, the state in which the clip ends. The first frames carry on from it, and ease over
  /// to the motion from `opening`, so the seam is an ordinary step of the simulation.
  std::optional<TakeState> ending;
  bool pointer_jumps_at_seam = false;
};

/// Plays a choreography from its start.
class Playback {
 public:
  explicit Playback(const Choreography& choreography);

  /// Between two ticks, poses are mixed. Ticks must not go back.
  Pose at(double tick);

 private:
  const Pose& pose_at(int tick);

  const Choreography* choreography_;
  Take take_;
  std::optional<Take> carried_over_;
  int posed_tick_ = -1;
  Pose latest_;
  Pose before_latest_;
};

/// Tick 0 with the cells at home and no pointer.
Pose static_pose(const Layout& layout);

}  // namespace letterstrings
