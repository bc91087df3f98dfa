#pragma once

#include <span>

#include "script/curve.h"
#include "script/drag_path.h"

namespace letterstrings {

/// Plays a path once, a tick at a time. A copy carries on independently; the path must outlive them
/// all.
class DragPlayer {
 public:
  explicit DragPlayer(const DragPath& path) : path_(&path) {}

  /// The pointer at the path's tick 0, then 1, and so on; `nodes` are the positions before that
  /// tick.
  PointerInput next(std::span<const Vec2> nodes);

 private:
  void begin(const Step& step, std::span<const Vec2> nodes);
  void move(const Step& step, std::span<const Vec2> nodes);
  void slash(double t);
  void replay(const Step& step);
  void finish(const Step& step);
  void let_go(const Command& command);

  const DragPath* path_;
  int tick_ = -1;
  std::size_t current_ = 0;
  bool begun_ = false;
  std::optional<Vec2> position_;
  bool down_ = false;
  bool left_ = false;
  double blade_from_ = 0;  ///< The share of a cut that only leads up to its curve.
  double travelled_ = 0;
  Vec2 from_;
  Vec2 last_seen_;
  Curve curve_{{Vec2{}}};
  PointerInput input_;
};

}  // namespace letterstrings
