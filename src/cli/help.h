#pragma once

#include "cli/usage.h"

namespace letterstrings {

std::string general_help();
std::string command_help(const CommandUsage& command);
/// letterstrings(1), in roff.
std::string manual_page();

}  // namespace letterstrings
