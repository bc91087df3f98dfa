#pragma once

#include "picture/framing.h"

namespace letterstrings {

/// Refuses letters too large to be meant, and warns of those too small to read.
void check_letter_sizes(const Spec& spec, const Scene& scene, const Framing& framing,
                        Diagnostics& diagnostics);

}  // namespace letterstrings
