#pragma once

#include "base/error.h"
#include "batch/manifest.h"

namespace letterstrings {

/// The files of a sheet of this many clips: `file`, then "name-2.png" and so on.
std::vector<std::filesystem::path> sheet_pages(const std::filesystem::path& file,
                                               std::size_t clips);

/// Writes a labelled contact sheet, from the clips' own files.
void write_sheet(const Manifest& manifest, const std::filesystem::path& file, int jobs,
                 Diagnostics& diagnostics);

}  // namespace letterstrings
