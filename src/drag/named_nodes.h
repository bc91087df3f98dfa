#pragma once

#include "drag/drag_path.h"
#include "physics/rig.h"

namespace letterstrings {

/// The path with the node that each of its grabs names. Refuses one that the rig lacks.
DragPath with_nodes(DragPath path, const Rig& rig);

}  // namespace letterstrings
