#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

#include "settings/shape_request.h"

namespace letterstrings {

/// Fills in `{seed}`, `{seed:04}` and the like. What is filled in is never read again.
struct Placeholders {
  enum class Use {
    kText,
    kLines,         ///< A backslash and an n start a line, unless they come from a value.
    kFileName,      ///< A value stays within one part of the path.
    kFramePattern,  ///< Like `kFileName`, and a value is never taken for a frame number.
  };

  std::map<std::string, std::string> values;  ///< By name, in lower case.
  /// Refuse an unknown name. Otherwise it is text, as the braces in a line of code are.
  bool strict = false;
  std::string data_source;  ///< A file whose braces are text unless known, even when strict.
  /// The vars that hold a list, which only "for each" can use.
  std::map<std::string, std::vector<std::string>> lists;
  /// Where each value or list was given, if the user gave it.
  std::map<std::string, Place> places{};
  bool asks_for_vars = false;  ///< An unknown name is a var that has not been given.

  /// Whether the name has a list, or a value that is not empty.
  [[nodiscard]] bool has_value(const std::string& name) const;
  /// The values of a list, or a single one, without those that are empty.
  [[nodiscard]] std::vector<std::string> each(const std::string& name, const Place& place) const;
  /// A copy in which these values come first.
  [[nodiscard]] Placeholders with(const std::map<std::string, std::string>& others) const;
  [[nodiscard]] std::string expand(std::string_view text, Use use, const Place& place) const;
  /// Expands a text for showing, and notes in its place where the values came from.
  void fill(std::string& text, Use use, Place& place) const;
  void expand(ShapeRequest& shape) const;
};

/// The flags that would give a var its value.
std::string flags_for_var(const std::string& name);

/// The names that `text` may ask for.
std::set<std::string> placeholder_names(std::string_view text);

}  // namespace letterstrings
