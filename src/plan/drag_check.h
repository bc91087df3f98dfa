#pragma once

#include "motion/playback.h"
#include "picture/view.h"
#include "plan/brief.h"

/// Finds what a drag file asks for that will not show as its author meant.
namespace letterstrings {

/// Warns of a drag file that is empty or cut short.
void check_script_fits(const Brief& brief, double seconds, Diagnostics& diagnostics);

/// For a change that leads away from the opening picture. In a loop, warns if it comes too late to
/// show.
void warn_if_late(Span span, int loop_ticks, const Place& place, Diagnostics& diagnostics);

/// Calls `warn_if_late` for each caption, header and move of the camera.
void warn_of_late_directions(const Spec& spec, const Timeline& timeline, Diagnostics& diagnostics);

/// Plays the drag path without drawing, and tells of presses that take nothing and of a pointer
/// outside the picture.
void check_drag(const Scene& scene, const Opening& opening, const View& view, int ticks,
                Diagnostics& diagnostics);

}  // namespace letterstrings
