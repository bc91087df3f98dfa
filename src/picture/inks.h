#pragma once

#include <span>

#include "base/diagnostics.h"
#include "picture/framing.h"

namespace letterstrings {

/// The colour of every mark, fixed by where it hangs.
struct Inks {
  std::vector<Color> marks;
  Color strong;  ///< The ink that stands out most, for the cursor, the caption and the guides.
};

/// The settings with which each figure is coloured. If the first has its picture's colours, a later
/// one that has no picture takes the main ones for its ink.
std::vector<Settings> with_inherited_ink(std::span<const Settings> figures, const Scene& scene);

/// Warns if too much of the ink is too like the background to see.
Inks choose_inks(std::span<const Settings> figures, const Scene& scene, const Framing& framing,
                 Diagnostics& diagnostics);

}  // namespace letterstrings
