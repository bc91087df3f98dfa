#pragma once

#include <span>

#include "base/diagnostics.h"
#include "script/command.h"

namespace letterstrings {

/// Whether a drag file of this name is a recording, and not a script.
bool names_recording(const std::string& source);

/// A table of time, x, y and down. It has at least one row.
std::vector<Sample> read_recording(std::string_view text, const std::string& source,
                                   Diagnostics& diagnostics);

/// The last tick at which the pointer may be present.
int last_tick_of(std::span<const Sample> samples);

/// The pointer at a tick; none before the first row.
std::optional<Sample> sample_at(std::span<const Sample> samples, int tick);

}  // namespace letterstrings
