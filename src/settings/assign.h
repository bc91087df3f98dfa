#pragma once

#include "settings/keys.h"

namespace letterstrings {

/// Sets a key of settings that are already resolved, with the checks that a layer makes.
void assign(Settings& settings, const Key& key, Value value);

}  // namespace letterstrings
