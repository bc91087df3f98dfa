#pragma once

#include <functional>
#include <string>

#include "base/audio.h"
#include "direct/gestures.h"
#include "settings/shape_request.h"

namespace letterstrings {

struct StoryRequest {
  std::uint32_t seed = 0;
  StoryStyle style = StoryStyle::kUnravel;
  /// The shapes that arrive, one for each figure after the first.
  std::vector<ShapeRequest> shapes;
  double seconds = 0;
  bool loops = false;
  bool clears = false;  ///< The last change hurries what is left of the others out of the picture.
  std::vector<std::string> captions;  ///< From the first figure's on; the last of them stays.
  bool reveals = false;
  bool ends_on_card = false;  ///< The last of `shapes` is the end card, and no change of its own.
  bool moves_camera = false;
  std::optional<Beat> beat;
  /// Gestures on one figure, which end within so many seconds of their start.
  std::function<Gestures(int figure, double start, double seconds)> improvise;
};

/// The length that a story of so many changes takes by itself, and the least in which it fits.
double usual_story_seconds(int changes, bool loops);
inline constexpr double kLeastSecondsPerChange = 4;

/// The lines of the script that `auto` stands for when there is a story. It is edited like a Reel:
/// it starts at once, is never idle for long, and its seed chooses the idea of each change.
std::string automatic_story(const Layout& layout, const StoryRequest& request);

}  // namespace letterstrings
