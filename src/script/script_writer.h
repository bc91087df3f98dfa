#pragma once

#include <span>
#include <string>

#include "script/command.h"

namespace letterstrings {

/// Rounded as a script writes it, so that the printed script plays the same.
Vec2 as_written(Vec2 point);

/// The commands that the program makes up, as a script that plays the same.
std::string script_text(std::span<const Command> commands);

}  // namespace letterstrings
