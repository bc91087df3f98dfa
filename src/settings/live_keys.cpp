#include "settings/live_keys.h"

#include "settings/assign.h"
#include "settings/scene_file.h"

namespace letterstrings {

const Key& live_key(std::string_view name, const Place& place) {
  static const std::vector<std::string> names = {
      "physics.gravity", "physics.damping", "physics.breeze", "physics.wind", "physics.stir",
      "cells.push",      "cells.wobble",    "shape.wash",     "look.theme",   "look.background",
      "look.ink",        "look.accent",     "look.pointer",   "look.cord",    "look.pin",
      "look.held",       "look.node",       "caption.color"};
  const std::string typed = lower_case(name);
  for (const std::string& known : names) {
    if (known == typed || known.ends_with('.' + typed)) return key_named(known);
  }
  refuse(place, "{} cannot be set during a clip; these can: {}", in_quotes(name),
         joined(names, ", "));
}

void set_live(Settings& settings, const Key& key, const std::string& value, const Place& place) {
  assign(settings, key, typed_value(key, value, place, {}));
  if (key.name == "look.theme") assign_theme(settings);
}

}  // namespace letterstrings
