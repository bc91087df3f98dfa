#pragma once

#include "motion/playback.h"
#include "picture/camera.h"

namespace letterstrings {

/// Plays the drag path without drawing, and warns of presses that take nothing and of nodes held
/// outside the picture.
void check_drag(const Choreography& choreography, int ticks, const Camera& camera, Size size,
                Diagnostics& diagnostics);

}  // namespace letterstrings
