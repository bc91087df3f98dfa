#pragma once

#include "scene/pose.h"

/// How the cursor that is drawn follows the pointer.
namespace letterstrings {

/// With no fade, if the pointer is there.
void show_at_once(Cursor& cursor, const PointerInput& pointer);

/// One tick later.
void follow(Cursor& cursor, const PointerInput& pointer, std::optional<NodeId> held);

}  // namespace letterstrings
