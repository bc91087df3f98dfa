#pragma once

#include "plan/brief.h"
#include "spec/spec.h"

namespace letterstrings {

/// Works out every default, and what each of the script's "set" commands comes to. `loop_ticks` is
/// 0 unless the clip loops.
Spec specify(const Brief& brief, int loop_ticks, std::shared_ptr<const Image> backdrop,
             Diagnostics& diagnostics);

}  // namespace letterstrings
