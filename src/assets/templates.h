#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "script/script.h"
#include "settings/layer.h"

namespace letterstrings {

/// A scene and a script that are compiled in.
struct Template {
  std::string_view name;
  std::string_view scene_text;  ///< Its first line is a comment that says what it is.
  std::string_view script_text;

  [[nodiscard]] std::string_view summary() const;
  [[nodiscard]] Layer scene() const;
  [[nodiscard]] Script script() const;
  /// The names that its scene and its script ask for.
  [[nodiscard]] std::set<std::string> placeholders() const;
};

const std::vector<Template>& templates();

}  // namespace letterstrings
