#pragma once

#include <span>

#include "base/error.h"
#include "settings/layer.h"
#include "settings/placeholders.h"

namespace letterstrings {

/// The settings that the layers add up to; later ones win. It draws what `[vary]` asks for, and
/// adds `{seed}` to the placeholders.
Settings resolve(std::span<const Layer* const> layers, Placeholders placeholders);

/// The keys that the user gave, but that have no effect on these settings.
std::vector<const Key*> idle_keys(const Settings& settings);

/// Puts a key back to its default, as if it had not been given.
void drop_key(Settings& settings, const Key& key);

}  // namespace letterstrings
