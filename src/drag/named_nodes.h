#pragma once

#include <span>

#include "base/range.h"
#include "drag/drag_path.h"
#include "physics/rig.h"

namespace letterstrings {

/// The path with the nodes that its commands name. Refuses one that is not there. `figures` has the
/// threads of each.
DragPath with_nodes(DragPath path, const Rig& rig, std::span<const Range> figures);

}  // namespace letterstrings
