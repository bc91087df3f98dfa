#pragma once

#include "plan/story.h"

namespace letterstrings {

/// The automatic story, edited like a Reel: it starts at once, is never idle for long, and its seed
/// chooses the idea of each change.
std::string lively_story(const Layout& layout, const StoryRequest& request);

}  // namespace letterstrings
