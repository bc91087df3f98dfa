#pragma once

#include "picture/framing.h"

namespace letterstrings {

/// Where the camera is through the clip. It glides to each shape as that arrives, cuts back at a
/// reset, and obeys the script. Refuses a zoom too deep to be meant.
Track<Camera> camera_work(const Layout& layout, const Timeline& timeline, int loop_ticks,
                          const Framing& framing);

/// The ticks between which the picture goes over to a shape that arrives.
Span glide_ticks(Span arrival, bool closes_in);

/// All of the stage that is ever in view.
Rect visible_stage(const Layout& layout, const Timeline& timeline, int loop_ticks,
                   const Framing& framing);

}  // namespace letterstrings
