#pragma once

#include "settings/settings.h"

namespace letterstrings {

/// The settings of a scene that began with this shape. Paths in its keys are relative to `folder`.
Settings settings_for(const ShapeRequest& shape, Settings first,
                      const std::filesystem::path& folder);

}  // namespace letterstrings
