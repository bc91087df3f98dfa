#pragma once

#include <span>

#include "picture/painter.h"

namespace letterstrings {

/// Lays a labelled grid of stage coordinates, the threads' numbers and the pointer's way over a
/// frame's list. `glyphs` starts as a copy of the painter's, and gains the labels.
void add_guides(const Painter& painter, const Scene& scene, const Pose& pose,
                std::span<const PointerInput> way, GlyphSet& glyphs, DrawList& list);

}  // namespace letterstrings
