#pragma once

#include "drag/drag_path.h"

namespace letterstrings {

/// A table of time, x, y and down.
std::shared_ptr<const DragPath> read_recording(std::string_view text, const std::string& source,
                                               Diagnostics& diagnostics);

}  // namespace letterstrings
