#pragma once

#include <span>
#include <string>

#include "drag/command.h"

namespace letterstrings {

/// The commands that the program makes up, as a script that plays the same.
std::string script_text(std::span<const Command> commands);

}  // namespace letterstrings
