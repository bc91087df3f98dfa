#pragma once

#include <string>

#include "plan/plan.h"

namespace letterstrings {

/// The scene file that `check --resolved` prints. It states every automatic choice as the plan made
/// it, and so gives the same clip on another machine.
std::string resolved_scene(const Brief& brief, const Plan& plan, Assets& assets);

}  // namespace letterstrings
