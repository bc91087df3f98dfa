#pragma once

#include "batch/roster.h"

namespace letterstrings {

/// Refuses sequences, given by their clips' indices, of which two would write one file.
void refuse_shared_frames(const std::map<int, std::filesystem::path>& sequences,
                          const Roster& roster, Assets& assets);

}  // namespace letterstrings
