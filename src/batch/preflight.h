#pragma once

#include "batch/roster.h"
#include "render/destination.h"

namespace letterstrings {

struct Preflight {
  Manifest manifest;             ///< With this shard's clips, none of them made yet.
  std::filesystem::path folder;  ///< The deepest that holds all this shard's clips.
};

/// Checks every row and every output name of the whole batch, and refuses with all that is wrong.
/// `other_outputs` are the manifest, the sheet and the gallery.
Preflight check_batch(const BatchOrder& order, const Roster& roster, Assets& assets,
                      const Paths& other_outputs, int jobs, Remarks& remarks);

}  // namespace letterstrings
