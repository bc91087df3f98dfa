#pragma once

#include "settings/keys.h"

/// The keys that a script can set while the clip runs.
namespace letterstrings {

/// By its whole name or its last word. Refuses any other key, with the list of these.
const Key& live_key(std::string_view name, const Place& place);

/// A theme sets all its colours, as it does in a scene.
void set_live(Settings& settings, const Key& key, const std::string& value, const Place& place);

inline bool is_color(const Key& key) {
  return key.name.starts_with("look.") || key.name == "caption.color";
}

}  // namespace letterstrings
