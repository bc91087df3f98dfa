#pragma once

#include "plan/plan.h"

namespace letterstrings {

/// Plays the drag path without drawing, and tells of presses that take nothing and of a pointer
/// outside the picture.
void check_drag(const Plan& plan, Diagnostics& diagnostics);

}  // namespace letterstrings
