#pragma once

#include "batch/manifest.h"

/// A batch's clips as they lie on disk.
namespace letterstrings {

/// Fills in the record's size and SHA-256 from its file, or from a sequence's frames in order.
/// Returns false if any is missing.
bool measure_output(ClipRecord& record);

/// The same for a poster.
bool measure_output(Poster& poster);

/// Removes the temporaries that a killed run left for these clips and files.
void sweep_temporaries(const std::vector<ClipRecord>& clips,
                       const std::vector<std::filesystem::path>& files);

}  // namespace letterstrings
