#pragma once

#include <string_view>
#include <vector>

namespace letterstrings {

/// A key with its value as a user would type it. Themes, presets and defaults are lists of these.
struct KeyText {
  std::string_view key;
  std::string_view value;
};
using KeyTexts = std::vector<KeyText>;

}  // namespace letterstrings
