#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "scene/scene.h"

/// The automatic drag. It is written as lines of an ordinary script, so a printed one plays the
/// same.
namespace letterstrings {

struct GestureRequest {
  std::uint32_t seed = 0;
  double seconds = 0;  ///< The time that there is.
  double opening = 0;  ///< Seconds before the pointer comes.
  double closing = 0;  ///< Seconds at the end for things to swing out.
  /// If nothing later will be seen, gestures after this many seconds are left out.
  std::optional<double> needed_until;
};

struct Gestures {
  std::string lines;  ///< Empty if no gesture fits.
  int ticks = 0;
};

/// Gestures on the scene's first figure. A grab follows its node wherever that has swung, so each
/// gesture is tried out on the scene.
Gestures make_up_gestures(const Scene& scene, const GestureRequest& request);

/// Lines of a script. Their times are whole ticks, and their points are rounded to tenths.
namespace script_line {

std::string time(int ticks);
std::string point(Vec2 point);
std::string wait(int ticks);
std::string move(std::span<const Vec2> through, int ticks, Ease ease);
std::string grab(NodeId id, int ticks);
std::string release(Release mode);
std::string linger(double seconds);

}  // namespace script_line

}  // namespace letterstrings
