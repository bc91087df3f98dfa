#pragma once

#include <span>
#include <string>

#include "base/error.h"
#include "script/script.h"

/// Reading and writing a table of the pointer's positions.
namespace letterstrings {

/// A table of time, x, y and down, as a script of one `command::Recording` with at least one row.
Script parse_recording(std::string_view text, const std::string& source, Diagnostics& diagnostics);

/// The pointer at a tick, rounded as it is written, so that the file plays the same. Its time is
/// rounded up, which makes the pointer at each tick depend on no later row.
Sample sample_for(int tick, std::optional<Vec2> position, bool down);

/// A recording of such samples, which states the sub-steps that it was made with.
std::string recording_text(std::span<const Sample> samples, int substeps, char separator);

}  // namespace letterstrings
