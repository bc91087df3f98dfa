#pragma once

#include "base/diagnostics.h"
#include "scene/scene.h"
#include "settings/settings.h"

namespace letterstrings {

/// Gives the scene the changes that its path's "set" commands make to how things move.
void follow_motion_keys(Scene& scene, const Settings& settings, Diagnostics& diagnostics);

}  // namespace letterstrings
