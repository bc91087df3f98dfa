#pragma once

#include "base/diagnostics.h"
#include "picture/framing.h"

namespace letterstrings {

/// The colour of every mark, fixed by where it hangs.
struct Inks {
  std::vector<Color> marks;
  Color strong;  ///< The ink that stands out most, for the cursor, the caption and the guides.
};

/// Warns if too much of the ink is too like the background to see.
Inks choose_inks(const Settings& settings, const Scene& scene, const Framing& framing,
                 Diagnostics& diagnostics);

}  // namespace letterstrings
