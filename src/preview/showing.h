#pragma once

#include <mutex>

#include "motion/playback.h"
#include "preview/screen.h"
#include "script/compile.h"

namespace letterstrings::preview {

/// The clip as it was at one loading. Threads may share one.
class Showing {
 public:
  Showing(std::shared_ptr<const Plan> plan, std::vector<ListedCue> cues);

  /// The frame nearest to a time, within the clip.
  Shot shot(double seconds, bool guides);

  [[nodiscard]] const Plan& plan() const { return *plan_; }
  [[nodiscard]] const std::vector<ListedCue>& cues() const { return cues_; }

 private:
  std::shared_ptr<const Plan> plan_;
  std::vector<ListedCue> cues_;
  std::mutex mutex_;
  Seeker seeker_;
  Screen screen_;
  std::optional<std::vector<PointerInput>> way_;
};

}  // namespace letterstrings::preview
