#pragma once

#include "drag/drag_path.h"
#include "drag/script_parser.h"

namespace letterstrings {

/// A command at its time. A motion shows from the tick after `start`, and arrives at `end`.
struct Step {
  const Command* command = nullptr;
  int start = 0;
  int end = 0;
  NodeId node;         ///< Of a grab.
  int node_index = 0;  ///< The same, among all nodes.
};

std::unique_ptr<DragPlayer> play_steps(std::span<const Step> steps);

}  // namespace letterstrings
