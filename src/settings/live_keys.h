#pragma once

#include "base/caption_text.h"
#include "base/timing.h"
#include "settings/keys.h"

/// The keys that a script can set while the clip runs.
namespace letterstrings {

/// By its whole name or its last word. Refuses any other key, with the list of these.
const Key& live_key(std::string_view name, const Place& place);

/// A theme sets all its colours, as it does in a scene.
void set_live(Settings& settings, const Key& key, const std::string& value, const Place& place);

/// What a "set" command does.
struct KeyChange {
  const Key* key = nullptr;
  int key_column = 0;
  PlacedText value;
  Span span;
  int figure = 0;  ///< The one that is there at the time.
};

}  // namespace letterstrings
