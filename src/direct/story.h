#pragma once

#include "direct/story_writer.h"

namespace letterstrings {

/// The length that a story of so many changes takes by itself, and the least in which it fits.
double usual_story_seconds(int changes, bool loops);
inline constexpr double kLeastSecondsPerChange = 4;

/// The lines of the script that `auto` stands for when there is a story. It is edited like a Reel:
/// it starts at once, is never idle for long, and its seed chooses the idea of each change.
std::string automatic_story(const Layout& layout, const StoryRequest& request);

}  // namespace letterstrings
