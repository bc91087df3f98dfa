#pragma once

#include "scene/scene.h"
#include "script/improviser.h"

namespace letterstrings {

/// The commands that `auto` stands for. A grab follows its node wherever that has swung, so each
/// gesture is tried out on the scene, in place of the request's own trial.
std::vector<Command> automatic_gestures(const Scene& scene, GestureRequest request);

}  // namespace letterstrings
