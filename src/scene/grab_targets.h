#pragma once

#include <vector>

#include "base/pointer.h"

namespace letterstrings {

/// A node may be carried `reach` units from `pin` without being pulled past its length.
struct Tether {
  Vec2 pin;
  double reach = 0;
};

/// A node worth grabbing.
struct Handle {
  NodeId id;
  Vec2 rest;  ///< Where it hangs.
  std::vector<Tether> tethers;
};

/// What a kind of scene offers the automatic drag.
struct GrabTargets {
  enum class Gesture {
    kPluck,  ///< Draws a middle aside, and drops it.
    kSwing,  ///< Carries a tip across and back, and throws it.
    kTwirl,  ///< Leads a tip round in a circle.
    kBrush,  ///< Passes through everything with the button up.
    kLift,   ///< Raises a middle, and drops it.
    kShake,  ///< Sends waves from a middle.
    kDraw,   ///< Draws an edge out and up, like a curtain, and throws it back.
    kHem,    ///< Raises a middle a little way, sways it, and drops it.
  };

  std::vector<Gesture> gestures;
  std::vector<Handle> middles;
  std::vector<Handle> tips;
  bool falls_into_place = true;  ///< As built, it needs a moment before it can be grabbed.
  Rect sweep;                    ///< Where a brush goes.
  Rect bounds;                   ///< The pointer stays in here.
};

}  // namespace letterstrings
