#pragma once

#include <set>

#include "drag/drag_path.h"
#include "render/assets.h"

/// What a scene's drag file adds to its settings.
namespace letterstrings {

/// The settings with the inputs of their later shapes, and with their version if no key gave it:
/// the one that the drag file states; else 1 for stored files, which may be older than any other;
/// else the newest.
Settings completed(Settings settings, Assets& assets, Diagnostics& diagnostics);

/// The drag file, with its placeholders filled in and its recordings read; an empty path if there
/// is none.
DragPath load_drag_path(const Settings& settings, Assets& assets, Diagnostics& diagnostics);

/// The shapes that arrive, in turn: the path's, or else the automatic story's.
std::vector<ShapeRequest> later_shapes(const Settings& settings, const DragPath& path);

/// The settings of each figure of the clip, from the first.
std::vector<Settings> figure_settings(const Settings& settings,
                                      const std::vector<ShapeRequest>& later);

}  // namespace letterstrings
