#pragma once

#include "picture/wash_patches.h"
#include "scene/track.h"
#include "settings/settings.h"

namespace letterstrings {

/// A figure's artwork under its letters.
struct Wash {
  Track<double> opacity;
  Track<double> revealed;          ///< How far the letters have given way to it.
  std::vector<WashPatch> patches;  ///< None if it never shows.
};

/// Each figure's wash, as its settings and the path's "set" and "reveal" commands have it.
std::vector<Wash> washes_of(std::span<const Settings> figures, const Scene& scene);

}  // namespace letterstrings
