#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "base/error.h"

namespace letterstrings {

/// What the user should hear about work that goes ahead. Each message is kept once.
struct Diagnostics {
  std::vector<std::string> warnings;  ///< Probably not what was meant; these fail --strict.
  std::vector<std::string> notices;   ///< Harmless adjustments.

  template <typename... Args>
  void warn(const Place& place, fmt::format_string<Args...> format, Args&&... args) {
    add(warnings, place.prefixed(fmt::format(format, std::forward<Args>(args)...)));
  }

  template <typename... Args>
  void note(const Place& place, fmt::format_string<Args...> format, Args&&... args) {
    add(notices, place.prefixed(fmt::format(format, std::forward<Args>(args)...)));
  }

  void append(const Diagnostics& other) {
    for (const std::string& warning : other.warnings) add(warnings, warning);
    for (const std::string& notice : other.notices) add(notices, notice);
  }

  /// What --strict does.
  void refuse_warnings() const {
    if (!warnings.empty()) refuse({}, "{} (a warning, which --strict refuses)", warnings.front());
  }

 private:
  static void add(std::vector<std::string>& list, const std::string& text) {
    if (std::find(list.begin(), list.end(), text) == list.end()) list.push_back(text);
  }
};

}  // namespace letterstrings
