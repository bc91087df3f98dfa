#pragma once

#include <filesystem>
#include <optional>

#include "base/audio.h"

namespace letterstrings {

/// The beat of a sound file that is played from `start` seconds in; none if it has no steady one.
/// The tempo is a multiple of 0.05, and the first beat a whole tick, since decoding may differ
/// slightly between processors.
std::optional<Beat> find_beat(const std::filesystem::path& file, double start);

}  // namespace letterstrings
