#pragma once

#include "page/typography.h"
#include "plan/brief.h"
#include "spec/spec.h"

namespace letterstrings {

/// Works out every default, and what each of the script's "set" commands comes to. `loop_ticks` is
/// 0 unless the clip loops.
Spec specify(const Brief& brief, int loop_ticks, BackdropPicture backdrop,
             Diagnostics& diagnostics);

/// Completes a spec once its words are set: each figure fills the room that they leave, unless
/// the user gave it another.
void give_room(Spec& spec, const Typography& type);

}  // namespace letterstrings
