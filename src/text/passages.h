#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace letterstrings {

/// Cuts a text into a dozen or so passages at most, each short enough to fill a picture in large
/// letters. They are about even, and end where a sentence or a clause does if they can.
std::vector<std::string> in_shots(std::string_view text);

}  // namespace letterstrings
