#pragma once

#include <memory>
#include <mutex>
#include <span>

#include "codec/png.h"
#include "motion/playback.h"
#include "plan/plan.h"
#include "raster/canvas.h"
#include "script/compile.h"

namespace letterstrings::preview {

/// A frame for the page.
struct Snapshot {
  std::string png;
  Camera camera;
};

/// Draws the poses of one plan, redrawing only what has changed.
class Screen {
 public:
  explicit Screen(std::shared_ptr<const Plan> plan);
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;
  ~Screen() = default;

  Snapshot draw(const Pose& pose);
  Snapshot draw_with_guides(const Pose& pose, std::span<const PointerInput> way);

 private:
  std::shared_ptr<const Plan> plan_;
  Background background_;
  Canvas canvas_;
  PngEncoder encoder_;
  DrawList list_;
};

/// The clip as it was at one loading. Threads may share one.
class Showing {
 public:
  Showing(std::shared_ptr<const Plan> plan, std::vector<ListedCue> cues);

  /// The frame nearest to a time, within the clip.
  Snapshot snapshot(double seconds, bool guides);

  [[nodiscard]] const Plan& plan() const { return *plan_; }
  /// The sound is made when it is first asked for.
  std::optional<SoundSpec> sound();
  [[nodiscard]] const std::vector<ListedCue>& cues() const { return cues_; }

 private:
  std::shared_ptr<const Plan> plan_;
  std::vector<ListedCue> cues_;
  std::mutex mutex_;
  Seeker seeker_;
  Screen screen_;
  std::optional<std::vector<PointerInput>> way_;
  std::once_flag sound_made_;
  std::optional<SoundSpec> sound_;
};

}  // namespace letterstrings::preview
