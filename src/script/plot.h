#pragma once

#include "script/drag_path.h"

namespace letterstrings {

/// Follows which shape is there as a script goes on, and refuses what cannot happen to it.
class Plot {
 public:
  explicit Plot(DragPath& path) : path_(&path) {}

  /// Sets the step's figure, and adds its cue to the path if it has one.
  void follow(Step& step);

 private:
  void start_effect(Step& step);
  void refuse_if_gone(const Step& step, int tick) const;
  void reset(int tick);

  DragPath* path_;
  int figure_ = 0;
  int figures_ = 1;
  int gone_since_ = 0;  ///< The line that took the shape away; 0 while it is there.
  bool acted_ = false;
  std::optional<Step> latest_;  ///< The last effect that takes time.
};

}  // namespace letterstrings
