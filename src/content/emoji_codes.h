#pragma once

#include <string>
#include <string_view>

namespace letterstrings {

/// The text with an emoji in place of each of GitHub's codes for one, such as ":tada:".
std::string with_emoji(std::string_view text);

}  // namespace letterstrings
