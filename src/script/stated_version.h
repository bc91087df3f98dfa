#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/error.h"

namespace letterstrings {

struct StatedVersion {
  std::string number;
  Place place;
};

/// A `version 2` line that opens a script, or those words in a comment above a recording's header.
std::optional<StatedVersion> stated_version(std::string_view text, const std::string& source);

}  // namespace letterstrings
