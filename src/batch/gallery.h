#pragma once

#include "batch/manifest.h"

namespace letterstrings {

/// One static page that plays the clips, to be saved as `file`.
std::string gallery_page(const Manifest& manifest, const std::filesystem::path& file);

}  // namespace letterstrings
