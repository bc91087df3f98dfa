#pragma once

#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "script/script.h"
#include "settings/layer.h"

namespace letterstrings {

/// The texts of the files that `init` writes.
struct Starter {
  std::string scene;  ///< It names its script as "path.drag".
  std::string script;
  /// The name and the text of each further file, which the user is to edit.
  std::vector<std::pair<std::string_view, std::string_view>> others{};
};

/// A scene and a script that are compiled in.
struct Template {
  std::string_view name;
  std::string_view scene_text;  ///< Its first line is a comment that says what it is.
  std::string_view script_text;
  std::vector<std::string> needed_vars{};  ///< Those for which its scene has no default.
  /// If it has a scene, `init` writes that and its other files, in place of a copy of `scene_text`.
  Starter own_starter{};

  [[nodiscard]] std::string_view summary() const;
  [[nodiscard]] Layer scene() const;
  [[nodiscard]] Script script() const;
  /// The names that its scene and its script ask for.
  [[nodiscard]] std::set<std::string> placeholders() const;
  [[nodiscard]] Starter starter() const;
};

const std::vector<Template>& templates();

}  // namespace letterstrings
