#pragma once

#include "batch/reports.h"

namespace letterstrings {

/// Joins the manifests of a batch's shards, as if one process had made all the clips. Refuses
/// reports that would overwrite those manifests or their clips.
Manifest gather(const std::vector<std::filesystem::path>& files, const Reports& reports,
                Diagnostics& diagnostics);

}  // namespace letterstrings
