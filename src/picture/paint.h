#pragma once

#include "picture/view.h"
#include "scene/pose.h"

namespace letterstrings {

/// Replaces `list` with what the pose looks like.
void paint(const Scene& scene, const View& view, const Pose& pose, const VideoFrames& videos,
           DrawList& list);

}  // namespace letterstrings
