#pragma once

#include "base/diagnostics.h"
#include "drag/drag_path.h"
#include "settings/settings.h"

/// How a clip's length and its drag path bear on each other.
namespace letterstrings {

/// In seconds. `path` is that of the drag file, if there is one.
double choose_duration(const Settings& settings, const DragPath& path);

/// Refuses a path that cannot loop, and warns of one that is empty or cut short.
void check_path_fits(const Settings& settings, const DragPath& path, double seconds,
                     Diagnostics& diagnostics);

}  // namespace letterstrings
