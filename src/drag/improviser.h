#pragma once

#include <cstdint>
#include <functional>
#include <string>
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
  Rect sweep;   ///< Where a brush goes.
  Rect bounds;  ///< The pointer stays in here.
};

struct GestureRequest {
  std::uint32_t seed = 0;
  double seconds = 0;  ///< The clip's length.
  double opening = 0;  ///< Seconds before the pointer comes.
  double closing = 0;  ///< Seconds at the end for things to swing out.
  /// Plays the lines after all that it has accepted so far. Unless told to accept them regardless,
  /// it rejects them if the pointer leaves the bounds.
  std::function<bool(const std::string& lines, bool regardless)> try_out;
};

/// Writes the drag script that `auto` stands for.
std::string improvise(const GrabTargets& targets, const GestureRequest& request);

}  // namespace letterstrings
