#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "base/geometry.h"
#include "spec/physics.h"

namespace letterstrings {

// What a script's pointer tells the solver, and how both name a node.

/// Both count from 0 here; users count threads from 1.
struct NodeId {
  int thread = 0;
  int node = 0;
};

/// Something that takes effect after a tick's positions are computed.
struct PointerAction {
  enum class Type { kPress, kRelease, kStiffness, kReset };

  Type type = Type::kPress;
  int line = 0;                      ///< In the drag file.
  std::optional<NodeId> node{};      ///< A press takes this very node, and not the nearest.
  std::optional<Release> release{};  ///< Overrides the scene's mode.
  int stiffness = 0;
  std::string_view file{};  ///< The recording that `line` is in, if that is not the drag file.
};

/// The greatest number of commands of one kind in any tick, and the place of the last of them.
struct Pileup {
  int count = 0;
  Place place;
};

/// The most that a script asks of the solver at once.
struct SolverDemand {
  int greatest_stiffness = 0;
  Pileup visits;  ///< Presses, resets and effects, each of which visits every node.
  Pileup bursts;  ///< Each throws every letter.
};

/// The pointer during one tick.
struct PointerInput {
  std::optional<Vec2> position;  ///< None while it is away.
  bool down = false;             ///< After the actions.
  bool arrives = false;     ///< The pointer has been away since its last position, however briefly.
  std::vector<Vec2> blade;  ///< Its way since the last tick, if that cuts.
  std::optional<int> aimed_at;  ///< The thread that a grab is gliding to, which is not stirred.
  std::vector<PointerAction> actions;
};

}  // namespace letterstrings
