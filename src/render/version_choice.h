#pragma once

#include "render/assets.h"

namespace letterstrings {

/// The settings with their version, if no key gave it: the one that the drag file states; else 1
/// for stored files, which may be older than any other; else the newest.
Settings with_version(Settings settings, Assets& assets, Diagnostics& diagnostics);

}  // namespace letterstrings
