#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "script/command.h"

namespace letterstrings {

/// Checks the syntax, that repeats are closed, and that unrolling them stays within the limit.
std::vector<Command> parse_script(std::string_view text, const std::string& source);

}  // namespace letterstrings
