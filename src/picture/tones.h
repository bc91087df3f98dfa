#pragma once

#include <array>

#include "base/image.h"

/// The colours of a solid fill.
namespace letterstrings {

/// Levels to add to red, green and blue. Unlike a colour, a shift keeps a gradient smooth.
using LevelShift = std::array<int, 3>;

LevelShift shift_between(Color from, Color to);
Color shifted(Color color, const LevelShift& shift);

/// Whether a colour is so near the background's that a part in it would vanish.
bool vanishes(Color color, Color background);

/// Whether a shape that is all of this colour would be hard to see: it has under 3:1 by luminance.
/// On a light background a vivid colour, such as orange, shows by its hue, and is never faint.
bool is_faint(Color color, Color background);

/// Gives contrast to the parts of the artwork that would vanish into the background, or that are
/// faint and stand by themselves. Details inside the artwork, and its thin outlines, stay as they
/// are. Artwork that is still faint as a whole gets a keyline.
void lift_vanishing_parts(Image& artwork, Color background);

enum class Tone { kGround, kLetters };

/// One of two tones of the artwork, which average to it when letters cover `coverage` of it.
Image toned(Image artwork, Tone tone, double coverage);

/// `tone` turned part of the way back into the artwork that it was made from, and all of the way in
/// strokes that are under `least_stroke` pixels wide, where scraps of letters would look like dirt.
Image quietened(Image tone, Tone which, const Image& artwork, double least_stroke);

/// The artwork with its lesser white or black details sunk into its colour, so that a word does not
/// change from light to dark and back as it crosses them.
Image calmed(Image artwork);

/// The tone for words that must be read on the artwork itself: nearly white, or nearly black.
Image toned_for_reading(Image artwork);

}  // namespace letterstrings
