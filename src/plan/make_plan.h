#pragma once

#include "plan/plan.h"

namespace letterstrings {

/// Plans a clip, and checks its drag. A clip that was to loop but does not end as it began is
/// tidied if its story is automatic; else it gives up the loop, or is refused if the user chose
/// that.
Plan make_plan(const Brief& brief, Purpose purpose, Assets& assets, Diagnostics& diagnostics);

}  // namespace letterstrings
