#pragma once

#include <optional>
#include <vector>

#include "base/pointer.h"

namespace letterstrings {

/// How the pointer shows. It fades in and out, and eases into a press.
struct Cursor {
  Vec2 position;
  double opacity = 0;
  double pressure = 0;   ///< From 0 to 1, as the button goes down.
  int lit_thread = -1;   ///< The thread that is held, or was last.
  double light = 0;      ///< From 0 to 1, as it is taken.
  bool leaving = false;  ///< It fades where it was, though the pointer is back elsewhere.
};

/// Where everything is at one moment.
struct Pose {
  double tick = 0;
  std::vector<Vec2> nodes;
  std::vector<bool> links;  ///< Which are on.
  std::vector<Vec2> marks;
  std::optional<Vec2> pointer;
  bool down = false;
  std::optional<NodeId> held;
  Cursor cursor;
};

/// `t` of the way from one pose to another. What cannot be mixed comes from the nearer.
Pose mix(const Pose& from, const Pose& to, double t);

}  // namespace letterstrings
