#pragma once

#include <algorithm>
#include <string_view>

namespace letterstrings {

/// Takes the first line off `text`, and returns it without its line break.
inline std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

}  // namespace letterstrings
