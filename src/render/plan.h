#pragma once

#include "motion/playback.h"
#include "picture/painter.h"
#include "render/assets.h"

namespace letterstrings {

enum class Purpose {
  kClip,         ///< Checks the settings against the format and the preset too.
  kMoments,      ///< Stills of the clip, a trace or a report.
  kStaticFrame,  ///< Tick 0, framed by itself.
};

/// Everything that drawing needs, loaded and checked. It is immutable, and drawing from it cannot
/// fail on the user's input.
struct Plan {
  Settings settings;  ///< With its automatic choices filled in.
  Size size;
  FrameRate rate;
  int frames = 0;
  int ticks = 0;
  std::shared_ptr<const Scene> scene;
  Opening opening;
  Painter painter;

  [[nodiscard]] Playback playback() const { return {*scene, opening}; }
  /// The tick that a frame shows; it may lie between two.
  [[nodiscard]] double tick_of(int frame) const;
  [[nodiscard]] bool has_alpha() const { return !settings.look.background.opaque(); }
};

Plan make_plan(Settings settings, Purpose purpose, Assets& assets, Diagnostics& diagnostics);

}  // namespace letterstrings
