#pragma once

#include <functional>

#include "script/drag_path.h"
#include "settings/keys.h"

namespace letterstrings {

/// Follows the path's "set" commands for the keys that `wanted` picks. `visit` is called for each,
/// with the settings as that leaves them.
void follow_keys(const DragPath& path, Settings settings,
                 const std::function<bool(const Key&)>& wanted,
                 const std::function<void(const Step&, const Key&, const Settings&)>& visit);

}  // namespace letterstrings
