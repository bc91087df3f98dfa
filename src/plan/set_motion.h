#pragma once

#include <span>

#include "base/diagnostics.h"
#include "scene/scene.h"
#include "settings/live_keys.h"
#include "settings/settings.h"

namespace letterstrings {

/// Gives the scene the changes that its path's "set" commands make to how things move.
void follow_motion_keys(Scene& scene, std::span<const Settings> figures,
                        std::span<const KeyChange> changes, Diagnostics& diagnostics);

}  // namespace letterstrings
