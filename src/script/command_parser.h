#pragma once

#include "script/command.h"
#include "script/script_words.h"

namespace letterstrings {

/// Reads a line of a script, to its end.
Command read_command(ScriptWords& words);

}  // namespace letterstrings
