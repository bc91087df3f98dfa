#pragma once

#include "drag/drag_path.h"
#include "drag/script_parser.h"

namespace letterstrings {

/// Unrolls a script's repeats, gives each step its ticks, and finds the nodes that it names.
std::shared_ptr<const DragPath> schedule(std::vector<Command> commands, const std::string& source,
                                         const DragTargets& targets);

}  // namespace letterstrings
