#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"

namespace letterstrings {

struct ReleaseNotes {
  std::string release;
  std::vector<std::string> items;  ///< The few that matter most, as short plain text.
};

/// The section of a Markdown changelog for `wanted`, or for the newest release if that is empty.
ReleaseNotes read_changelog(std::string_view markdown, const std::string& wanted,
                            const Place& place);

}  // namespace letterstrings
