#pragma once

#include "plan/scene_builder.h"

namespace letterstrings {

/// The path that `auto` stands for: a story if there are `later` shapes, and else gestures. Those
/// after `last_moment` may be left out.
DragPath automatic_path(const Settings& settings, const Scene& scene, const SceneBuilder& builder,
                        std::vector<ShapeRequest> later, double seconds,
                        std::optional<double> last_moment);

/// As much of that as the static frame shows: a story's first caption.
DragPath opening_path(const Settings& settings);

/// A script's path, with gestures wherever it says "improvise".
DragPath improvised(DragPath path, const Settings& settings, const Scene& scene,
                    const SceneBuilder& builder, Diagnostics& diagnostics);

}  // namespace letterstrings
