#pragma once

#include "drag/command.h"
#include "drag/script_words.h"

namespace letterstrings {

/// Reads a line of a script, to its end.
Command read_command(ScriptWords& words);

}  // namespace letterstrings
