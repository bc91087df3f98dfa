#pragma once

#include "assets/assets.h"
#include "encode/sink.h"
#include "motion/playback.h"
#include "picture/paint.h"
#include "plan/brief.h"
#include "plan/output.h"
#include "plan/projector.h"
#include "raster/background.h"

namespace letterstrings {

struct Purpose {
  enum class Use {
    kClip,         ///< Checks the settings against the format and the preset too.
    kMoments,      ///< Stills of the clip, a trace or a report.
    kStaticFrame,  ///< Tick 0, framed by itself.
  };

  Use use = Use::kClip;
  std::optional<double> last_moment;  ///< Seconds after which nothing will be drawn.
  Cancellation cancellation;          ///< Once it is requested, the plan is of no more use.
  std::optional<Raster> raster{};     ///< In place of the size and the rate that the settings give.

  [[nodiscard]] bool moves() const { return use != Use::kStaticFrame; }
};

/// A clip's size and length, which take no layout to work out.
struct Dimensions {
  Size size;
  FrameRate rate;
  double seconds = 0;
  int frames = 0;
  int ticks = 0;
};

/// The plan will have these dimensions, unless it has to give up a story's loop.
Dimensions dimensions_of(const Brief& brief, Purpose purpose, Diagnostics& diagnostics);

/// Everything that drawing needs, loaded and checked. It is immutable, and drawing from it cannot
/// fail on the user's input, unless a video is damaged in its middle.
struct Plan : Dimensions {
  Spec spec;
  std::shared_ptr<const Script> script;  ///< The drag file, or the one that `auto` stands for.

  std::shared_ptr<const Scene> scene;
  Opening opening;
  View view;
  std::shared_ptr<Projector> projector;

  [[nodiscard]] Playback playback() const { return {*scene, opening}; }
  void paint(const Pose& pose, DrawList& list) const {
    paint(pose, projector->at(pose.tick), list);
  }
  void paint(const Pose& pose, const PendingFrames& videos, DrawList& list) const {
    letterstrings::paint(*scene, view, pose, videos.finished(), list);
  }
  /// The tick that a frame shows; it may lie between two.
  [[nodiscard]] double tick_of(int frame) const;
  [[nodiscard]] bool has_alpha() const { return !spec.opening_colors().background.opaque(); }
  [[nodiscard]] Background background() const;
  /// Whether the background ever has more than one colour.
  [[nodiscard]] bool has_shades() const;
  [[nodiscard]] bool has_sound() const { return spec.audio.effects || !spec.audio.file.empty(); }
  /// With effects, this plays the clip through to hear them.
  [[nodiscard]] std::optional<SoundSpec> sound() const;
};

/// One try at a plan, whose loop may not close. If `clears`, an automatic story hurries its last
/// letters out of the picture.
Plan draft_plan(const Brief& brief, const Purpose& purpose, bool clears, Assets& assets,
                Diagnostics& diagnostics);

/// None for a recording. The automatic drag's lines are numbered as in its script.
std::vector<ListedCue> cues_of(const Brief& brief, const Plan& plan);

}  // namespace letterstrings
