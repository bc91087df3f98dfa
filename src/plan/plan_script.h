#pragma once

#include "plan/plan.h"
#include "script/cue_sheet.h"

namespace letterstrings {

/// The automatic drag as a script that plays the same.
std::string automatic_script(const Plan& plan);

/// None for a recording. The automatic drag's lines are numbered as in its script.
std::vector<Cue> cues_of(const Plan& plan, Assets& assets);

}  // namespace letterstrings
