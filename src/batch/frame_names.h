#pragma once

#include "batch/clip_list.h"

namespace letterstrings {

/// Refuses sequences, given by their clips' indices, of which two would write one file.
void refuse_shared_frames(const std::map<int, std::filesystem::path>& sequences,
                          const ClipList& clip_list, Assets& assets);

}  // namespace letterstrings
