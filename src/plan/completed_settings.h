#pragma once

#include "assets/assets.h"
#include "base/diagnostics.h"
#include "settings/settings.h"

namespace letterstrings {

/// The settings without the keys that have no effect, with the inputs of their later shapes, and
/// with their version if no key gave it: the one that the drag file states; else 1 for stored
/// files, which may be older than any other; else the newest.
Settings completed(Settings settings, Assets& assets, Diagnostics& diagnostics);

}  // namespace letterstrings
