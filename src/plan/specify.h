#pragma once

#include "plan/brief.h"
#include "spec/spec.h"

namespace letterstrings {

/// Works out every default, and what each of the script's "set" commands comes to. `loop_ticks` is
/// 0 unless the clip loops.
Spec specify(const Brief& brief, int loop_ticks, std::shared_ptr<const Image> backdrop,
             Diagnostics& diagnostics);

/// For a change that leads away from the opening picture. In a loop, warns if it comes too late to
/// show.
void warn_if_late(Span span, int loop_ticks, const Place& place, Diagnostics& diagnostics);

}  // namespace letterstrings
