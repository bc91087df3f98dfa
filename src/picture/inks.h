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

/// `color`, unless its contrast with `ground` is under `least`. Then a grey becomes black or white,
/// and any other colour keeps its hue and changes its lightness until it is easy to read.
Color standing_out(Color color, Color ground, double least);

/// The settings with those of the theme's colours changed that would be lost on a background of the
/// user's own.
Settings with_legible_theme(Settings settings);

/// The user's, or else one that stands out where the captions lie.
Color caption_color(const Settings& settings, const Inks& inks, const Framing& framing);

/// The settings with which each figure is coloured. If the first has its picture's colours, a later
/// one that has no picture takes the main ones for its ink.
std::vector<Settings> with_inherited_ink(std::span<const Settings> figures, const Scene& scene);

/// Warns if too much of the ink is too like the background to see.
Inks choose_inks(std::span<const Settings> figures, const Scene& scene, const Framing& framing,
                 Diagnostics& diagnostics);

}  // namespace letterstrings
