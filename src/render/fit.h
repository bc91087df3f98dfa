#pragma once

#include <functional>

#include "render/clip.h"

namespace letterstrings {

/// Encodes the whole clip without committing it, in place of any earlier try. Returns its bytes.
using Encode = std::function<std::int64_t(const std::filesystem::path& path, int squeeze,
                                          int sound_bits_per_second)>;

/// Encodes as often as it takes to meet the clip's limit on size. The last try is the one to keep.
std::int64_t encode_to_fit(const Plan& plan, const ClipJob& job, const Encode& encode,
                           Diagnostics& diagnostics);

}  // namespace letterstrings
