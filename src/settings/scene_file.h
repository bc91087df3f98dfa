#pragma once

#include <filesystem>
#include <string_view>

#include "settings/layer.h"

namespace letterstrings {

/// The keys of a scene in TOML. `file` names it in messages, and its paths are relative to that.
Layer parse_scene(std::string_view text, const std::filesystem::path& file);

/// A value typed after --set or in a table's cell: plain text, or a TOML list or string.
Value typed_value(const Key& key, std::string_view text, const Place& place,
                  const std::filesystem::path& folder);

}  // namespace letterstrings
