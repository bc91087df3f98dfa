#pragma once

#include "base/track.h"
#include "picture/wash_patches.h"
#include "settings/live_keys.h"
#include "settings/settings.h"

namespace letterstrings {

/// A figure's artwork under its letters.
struct Wash {
  Track<double> opacity;
  Track<double> revealed;          ///< How far the letters have given way to it.
  std::vector<WashPatch> patches;  ///< None if it never shows.
};

/// Each figure's wash, as its settings and the path's "set" and "reveal" commands have it.
std::vector<Wash> washes_of(std::span<const Settings> figures, std::span<const KeyChange> changes,
                            const Scene& scene);

}  // namespace letterstrings
