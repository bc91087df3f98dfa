#pragma once

#include <functional>

#include "base/diagnostics.h"
#include "script/drag_path.h"

namespace letterstrings {

/// Makes up the gestures for an "improvise". They end with a "linger".
using GestureSource = std::function<std::vector<Command>(const Step& step)>;

/// The path with the gestures of each "improvise" after it, in the time that it had.
DragPath with_improvised_steps(DragPath path, const GestureSource& gestures_for,
                               Diagnostics& diagnostics);

}  // namespace letterstrings
