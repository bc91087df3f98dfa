#pragma once

#include "plan/plan.h"

namespace letterstrings {

/// Writes the positions at tick 0 and every `every` ticks as JSON Lines.
void write_trace(const Plan& plan, int every, const std::filesystem::path& path);

/// The line of one tick, without the letters.
std::string trace_line(const Scene& scene, const Pose& pose);

}  // namespace letterstrings
