#pragma once

#include "picture/wash.h"
#include "settings/settings.h"

namespace letterstrings {

/// Each figure's wash, as its settings and the path's "set" and "reveal" commands have it.
std::vector<Wash> washes_of(std::span<const Settings> figures, const Scene& scene);

}  // namespace letterstrings
