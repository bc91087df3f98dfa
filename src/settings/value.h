#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "base/error.h"

namespace letterstrings {

/// A key's value as text, whether it came from a scene file, a flag or a table.
struct Value {
  std::vector<std::string> items;  ///< Exactly one, unless it is a list.
  bool is_list = false;
  Place place;
  std::filesystem::path folder;  ///< Relative paths start here.
  bool is_stored = false;        ///< It comes from a scene file.
};

/// The values of the user's own placeholders, by name in lower case.
using Vars = std::map<std::string, Value>;

}  // namespace letterstrings
