#pragma once

#include "drag/drag_path.h"

namespace letterstrings {

/// A line for each step: its start in seconds, its line's number, and that line of `script`.
std::string cue_sheet(const DragPath& path, std::string_view script);

}  // namespace letterstrings
