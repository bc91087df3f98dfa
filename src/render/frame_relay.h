#pragma once

#include "media/sink.h"
#include "raster/backdrop.h"
#include "render/clip.h"

namespace letterstrings {

/// Draws the frames on as many workers as the job and memory allow, and writes them in order.
void relay_frames(const Plan& plan, const Backdrop& backdrop, Sink& sink, FrameRange range,
                  const ClipJob& job);

}  // namespace letterstrings
