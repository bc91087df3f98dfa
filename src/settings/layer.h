#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "settings/keys.h"

namespace letterstrings {

struct Assignment {
  const Key* key = nullptr;
  Value value;
};

/// A key under `[vary]`: the least and the greatest value, or the choices.
struct Variation {
  const Key* key = nullptr;
  std::vector<Value> values;
  bool is_range = false;
};

/// The keys from one source: a scene file, a batch row or the flags.
struct Layer {
  std::vector<Assignment> assignments;
  std::vector<Variation> variations;
  /// A template or a brand, which is written for many clips and may say more than this one uses.
  bool is_shared = false;
  Vars vars;

  /// Refuses a value that the key cannot take, and a second source of text or shape.
  void assign(const Key& key, Value value);
  /// Giving a name again makes a list. Refuses a name that no placeholder could ask for.
  void add_var(std::string_view name, Value value);
  void vary(Variation variation);
  /// The last value given for the key; null if there is none.
  [[nodiscard]] const Value* find(std::string_view key) const;
};

/// The keys of a scene in TOML. `file` names it in messages, and its paths are relative to that.
Layer parse_scene(std::string_view text, const std::filesystem::path& file);

/// A value typed after --set or in a table's cell: plain text, or a TOML list or string.
Value typed_value(const Key& key, std::string_view text, const Place& place,
                  const std::filesystem::path& folder);

}  // namespace letterstrings
