#pragma once

#include <optional>

#include "plan/brief.h"
#include "plan/scene_builder.h"

/// The scripts that the program makes up.
namespace letterstrings {

/// The script that `auto` stands for: a story if there are later shapes, and else gestures. Those
/// after `last_moment` may be left out.
Script automatic_script(const Brief& brief, StartPose pose, const Layout& layout,
                        const SceneBuilder& builder, std::optional<double> last_moment);

/// As much of that as the static frame shows: a story's first caption.
Script opening_script(const Settings& settings);

/// The gestures for an "improvise".
Script improvisation(const Settings& settings, const Layout& layout, const SceneBuilder& builder,
                     int figure, Span span, const Place& place, Diagnostics& diagnostics);

}  // namespace letterstrings
