#pragma once

#include "batch/clip_list.h"
#include "render/destination.h"

namespace letterstrings {

/// Checks every row and every output name of the whole batch, and refuses with all that is wrong.
/// `other_outputs` are the manifest, the sheet and the gallery. Returns this shard's clips.
/// `recall` fills in those that an earlier run made, which then need no laying out.
Manifest check_batch(const BatchOrder& order, const ClipList& clip_list, Assets& assets,
                     const Paths& other_outputs, int jobs,
                     const std::function<void(ClipRecord&)>& recall, Diagnostics& diagnostics);

}  // namespace letterstrings
