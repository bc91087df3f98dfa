#pragma once

#include <memory>

#include "drag/drag_path.h"
#include "physics/simulation.h"
#include "scene/pose.h"

namespace letterstrings {

/// What carries over from one pass through a drag path to the next.
struct TakeState {
  Simulation simulation;
  Cursor cursor;
};

/// One pass through a drag path: the player, the solver and the cursor, a tick at a time.
class Take {
 public:
  /// At tick 0.
  Take(TakeState start, const DragPath& path);

  void advance();

  [[nodiscard]] int tick() const { return tick_; }
  [[nodiscard]] const TakeState& state() const { return state_; }
  [[nodiscard]] const PointerInput& input() const { return input_; }
  /// Without its cells.
  [[nodiscard]] Pose pose() const;

 private:
  TakeState state_;
  std::unique_ptr<DragPlayer> player_;
  PointerInput input_;
  int tick_ = 0;
  bool leaving_ = false;
};

}  // namespace letterstrings
