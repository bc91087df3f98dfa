#pragma once

#include <functional>

#include "base/diagnostics.h"
#include "script/drag_path.h"

namespace letterstrings {

/// Unrolls repeats, and gives each step its ticks. That needs no scene, so the work that a path
/// asks for is known before any is done.
DragPath schedule(std::vector<Command> commands, std::string source);

/// The same for a file: a recording if `source` ends in .csv or .tsv, and else a script, each of
/// whose commands `complete` may first fill in.
DragPath read_drag_path(std::string_view text, const std::string& source, Diagnostics& diagnostics,
                        const std::function<void(Command&)>& complete = {});

}  // namespace letterstrings
