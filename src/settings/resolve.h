#pragma once

#include <span>

#include "base/error.h"
#include "base/timing.h"
#include "settings/bundles.h"
#include "settings/keys.h"
#include "settings/layer.h"
#include "settings/placeholders.h"
#include "settings/settings.h"
#include "spec/caption_text.h"

/// Adding up layers of keys, and changing the result for a later shape or a later time.
namespace letterstrings {

/// Sets a key of settings that are already resolved, with the checks that a layer makes.
void assign(Settings& settings, const Key& key, Value value);

/// Sets keys that the user did not give, so that they no longer count as given or varied.
void assign_defaults(Settings& settings, const KeyTexts& keys);

/// Sets all the colours of the settings' theme as defaults.
void assign_theme(Settings& settings);

/// The settings that the layers add up to; later ones win. It draws what `[vary]` asks for, and
/// adds `{seed}` to the placeholders.
Settings resolve(std::span<const Layer* const> layers, Placeholders placeholders);

/// The keys that the user gave, but that have no effect on these settings.
std::vector<const Key*> idle_keys(const Settings& settings);

/// Puts a key back to its default, as if it had not been given.
void drop_key(Settings& settings, const Key& key);

/// Warns of the keys that no figure of the clip uses, and drops them, so that the warning is true.
/// Returns them.
std::vector<const Key*> drop_unused_keys(Settings& settings, std::span<const Settings> figures,
                                         Diagnostics& diagnostics);

/// A key that "set" can change, by its whole name or its last word. Refuses any other key.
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
  Ease ease = Ease::kInOut;
};

/// The settings of a scene that began with this shape. Paths in its keys are relative to `folder`.
Settings settings_for(const ShapeRequest& shape, Settings first,
                      const std::filesystem::path& folder);

}  // namespace letterstrings
