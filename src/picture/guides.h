#pragma once

#include "motion/playback.h"
#include "picture/painter.h"

namespace letterstrings {

/// Lays a labelled grid of stage coordinates, the threads' numbers and the pointer's way over a
/// frame's list. `glyphs` starts as a copy of the painter's, and gains the labels.
void add_guides(const Painter& painter, const Choreography& choreography, const Pose& pose,
                int ticks, GlyphSet& glyphs, DrawList& list);

}  // namespace letterstrings
