#pragma once

#include <span>

#include "picture/view.h"
#include "scene/pose.h"

namespace letterstrings {

/// Lays a labelled grid of stage coordinates, the threads' numbers and the pointer's way over a
/// frame's list. `atlas` starts as a copy of the view's, and gains the labels.
void add_guides(const Scene& scene, const View& view, const Pose& pose,
                std::span<const PointerInput> way, Atlas& atlas, DrawList& list);

}  // namespace letterstrings
