#pragma once

#include <span>

#include "base/diagnostics.h"
#include "settings/layer.h"
#include "settings/placeholders.h"

namespace letterstrings {

/// The settings that the layers add up to; later ones win. It draws what `[vary]` asks for, adds
/// `{seed}` to the placeholders, and warns of keys that have no effect.
Settings resolve(std::span<const Layer* const> layers, Placeholders placeholders,
                 Diagnostics& diagnostics);

}  // namespace letterstrings
