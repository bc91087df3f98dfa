#pragma once

#include <cstdint>

#include "base/error.h"
#include "spec/spec.h"

namespace letterstrings {

/// Warns of a length, a rate or a size that the preset's site would not take.
void warn_of_site_limits(const Spec& spec, Size size, FrameRate rate, int frames,
                         Diagnostics& diagnostics);
/// The same for the finished file.
void warn_of_file_size(const Spec& spec, std::int64_t bytes, double seconds,
                       Diagnostics& diagnostics);

}  // namespace letterstrings
