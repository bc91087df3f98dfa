#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "settings/scopes.h"
#include "settings/value_types.h"

namespace letterstrings {

/// What a script's "set" changes through a key, if it can.
enum class Live { kNo, kColor, kTheme, kWash, kPush, kWobble, kForce };

/// Whose a key is, in a clip of several shapes.
enum class Owner {
  kClip,
  kEachShape,  ///< A later shape inherits it, and can have its own after "with".
  kOneShape,   ///< The key is tuned to one outline, so a later shape does not inherit it.
};

/// One row of the table behind scene files, flags, --set, batch columns and the manual.
struct Key {
  std::string name;
  std::string flag;  ///< Without its dashes; empty if it has none.
  std::string help;
  Scope scope;
  value_types::Form form = value_types::Form::kWord;
  std::string accepts;
  std::string_view value_name;  ///< As in its `ValueType`.
  std::function<void(Settings&, const Value&)> set;
  std::function<std::string(const Settings&)> toml;
  std::function<void(Settings& to, const Settings& from)> copy;
  /// "text" or "shape" if the key is one of the alternative sources of that; else empty.
  std::string_view source_of;
  Live live = Live::kNo;
  double Physics::*force = nullptr;  ///< For `Live::kForce`.
  bool Chosen::*chosen = nullptr;    ///< Its flag in `Chosen`; null if it has none.
  Owner owner = Owner::kClip;
  bool takes_colors = false;
  bool has_placeholders = false;  ///< `{seed}` and the like expand in its value.
  bool breaks_lines = false;      ///< A typed \n in its value starts a line.
  bool is_caption = false;        ///< It breaks lines too, and in a scene file it may have markup.
  bool is_retired = false;        ///< It can only be set, and `all_keys` leaves it out.
  /// False for a source other than the chosen one.
  std::function<bool(const Settings&)> in_use = [](const Settings&) { return true; };

  [[nodiscard]] bool applies_to(const Settings& settings) const {
    return scope.includes == nullptr || scope.includes(settings);
  }
  void warn_of_no_effect(const Place& place, Diagnostics& diagnostics) const {
    diagnostics.warn(place, "{} has no effect here: it applies only to {}", name, scope.words);
  }
  [[nodiscard]] bool takes_list() const {
    return form == value_types::Form::kPaths || form == value_types::Form::kPhrases ||
           form == value_types::Form::kShapes;
  }
  [[nodiscard]] bool is_quantity() const {
    return form == value_types::Form::kWhole || form == value_types::Form::kNumber ||
           form == value_types::Form::kTime;
  }
  [[nodiscard]] bool names_shapes() const {
    return form == value_types::Form::kShape || form == value_types::Form::kShapes;
  }
  [[nodiscard]] bool names_files() const {
    return form == value_types::Form::kPath || form == value_types::Form::kPaths;
  }
};

const std::vector<Key>& all_keys();

/// By name, in any letter case and with - for _; null if there is none.
const Key* find_key(std::string_view name);
/// Like `find_key`, but refuses an unknown key and suggests the nearest name.
const Key& key_named(std::string_view name, const Place& place);
/// For a name in the program itself.
const Key& key_named(std::string_view name);

}  // namespace letterstrings
