#pragma once

#include <span>
#include <string>

#include "script/command.h"

namespace letterstrings {

/// The pointer at a tick, rounded as it is written, so that the file plays the same. Its time is
/// rounded up, which makes the pointer at each tick depend on no later row.
Sample sample_for(int tick, std::optional<Vec2> position, bool down);

/// A recording of such samples that states its version.
std::string recording_text(std::span<const Sample> samples, int version, char separator);

}  // namespace letterstrings
