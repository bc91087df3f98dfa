#pragma once

#include "settings/key_texts.h"
#include "settings/keys.h"

namespace letterstrings {

/// Sets a key of settings that are already resolved, with the checks that a layer makes.
void assign(Settings& settings, const Key& key, Value value);

/// Sets keys that the user did not give, so that they no longer count as given or varied.
void assign_defaults(Settings& settings, const KeyTexts& keys);

/// The same for all the colours of the settings' theme.
void assign_theme(Settings& settings);

}  // namespace letterstrings
