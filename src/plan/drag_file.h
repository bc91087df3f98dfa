#pragma once

#include <set>

#include "assets/assets.h"
#include "script/drag_path.h"

/// Loading a scene's drag file, and the shapes that it asks for.
namespace letterstrings {

/// A script is always UTF-8, as a scene is, so that it can stand beside tables in any encoding.
std::shared_ptr<const std::string> drag_text(const Settings& settings, Assets& assets);

/// The file that a "play" command names.
std::filesystem::path recording_of(const Command& play, const Settings& settings);

/// The drag file, with its placeholders filled in and its recordings read; an empty path if there
/// is none.
DragPath load_drag_path(const Settings& settings, Assets& assets, Diagnostics& diagnostics);

/// The shapes that arrive, in turn: the path's, or else the automatic story's.
std::vector<ShapeRequest> later_shapes(const Settings& settings, const DragPath& path);

/// The settings of each figure of the clip, from the first.
std::vector<Settings> figure_settings(const Settings& settings,
                                      const std::vector<ShapeRequest>& later);

}  // namespace letterstrings
