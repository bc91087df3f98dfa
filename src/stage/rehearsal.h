#pragma once

#include "stage/camera.h"
#include "stage/performance.h"

namespace letterstrings {

/// Plays the drag path without drawing, and warns of presses that take nothing and of nodes held
/// outside the picture.
void rehearse(const Choreography& choreography, int ticks, const Camera& camera, Size size,
              Diagnostics& diagnostics);

}  // namespace letterstrings
