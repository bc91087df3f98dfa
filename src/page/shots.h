#pragma once

#include <span>
#include <vector>

#include "scene/timeline.h"
#include "spec/spec.h"

namespace letterstrings {

/// What the page holds from one tick on, and the commands that made it so.
struct Shot {
  int tick = 0;
  int figure = 0;
  bool is_end_card = false;
  int caption = -1;  ///< Among the spec's captions; -1 for none.
  int header = -1;   ///< Among its headers.
  /// These point into the timeline. Each is null or empty if there was no such command.
  const CaptionChange* caption_change = nullptr;
  const CaptionChange* header_change = nullptr;
  std::span<const CameraMove> moves;
};

/// The first is the clip's first frame, and has no commands. Then there is one for each tick at
/// which the script changes the caption, the header or the camera. Words that would change too late
/// in a loop stay as they are.
std::vector<Shot> shots_of(const Spec& spec, const Timeline& timeline);

}  // namespace letterstrings
