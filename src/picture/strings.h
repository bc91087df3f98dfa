#pragma once

#include <functional>

#include "picture/camera.h"
#include "raster/draw_list.h"
#include "scene/pose.h"

namespace letterstrings {

/// Adds the fine lines on which the letters of a figure's threads, and those of its yarn, are
/// strung. They belong under the figure.
void paint_strings(const Scene& scene, const Figure& figure, const Pose& pose, const Camera& camera,
                   const std::function<Color(int mark)>& ink_of, DrawList& list);

}  // namespace letterstrings
