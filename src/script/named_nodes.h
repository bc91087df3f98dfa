#pragma once

#include <span>

#include "base/range.h"
#include "physics/rig.h"
#include "script/drag_path.h"

namespace letterstrings {

/// What the threads of one figure say, in their order.
using ThreadPhrases = std::vector<std::string>;

/// The path with the nodes that its commands name. Refuses one that is not there. `figures` has the
/// threads of each.
DragPath with_nodes(DragPath path, const Rig& rig, std::span<const Range> figures,
                    std::span<const ThreadPhrases> phrases = {});

}  // namespace letterstrings
