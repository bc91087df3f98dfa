#pragma once

#include <functional>

#include "plan/plan.h"

namespace letterstrings {

struct ClipJob {
  std::filesystem::path path;
  std::optional<FrameRange> frames;  ///< All, if none.
  int jobs = 1;
  bool strict = false;  ///< A warning refuses the clip, and leaves any earlier file.
  std::function<void(int frames_done)> on_progress = [](int) {};
};

/// Draws and writes a clip. Returns the bytes written.
std::int64_t render_clip(const Plan& plan, const ClipJob& job, Diagnostics& diagnostics);

}  // namespace letterstrings
