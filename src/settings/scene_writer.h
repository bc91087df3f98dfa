#pragma once

#include <string>

#include "settings/settings.h"

namespace letterstrings {

/// A scene file that gives these settings, with every key that applies. A colour that is not given
/// is a comment, unless `states_colors`.
std::string scene_text(const Settings& settings, bool states_colors);

/// Every key but those that name files, for telling whether two settings are the same on any
/// machine.
std::string keys_without_files(const Settings& settings);

/// A scene file to edit, with every key as a comment, that drags by the script `drag_file`.
std::string starter_scene(const std::string& drag_file);

/// The keys as Markdown tables.
std::string key_manual();

}  // namespace letterstrings
