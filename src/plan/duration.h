#pragma once

#include "base/diagnostics.h"
#include "script/drag_path.h"
#include "settings/settings.h"

/// How a clip's length and its drag path bear on each other.
namespace letterstrings {

/// In seconds. `path` is that of the drag file, if there is one; else the automatic story has so
/// many `changes`.
double choose_duration(const Settings& settings, const DragPath& path, int changes);

/// For a clip that cannot loop, since it does not end as it began: refuses it, unless the loop was
/// only its preset's wish.
void give_up_loop(Settings& settings, const Place& place, std::string_view cause,
                  Diagnostics& diagnostics);

/// Refuses a path that cannot loop, and warns of one that is empty or cut short.
void check_path_fits(const Settings& settings, const DragPath& path, double seconds,
                     Diagnostics& diagnostics);

}  // namespace letterstrings
