#pragma once

#include <map>
#include <mutex>
#include <vector>

#include "decode/video.h"
#include "picture/element.h"

namespace letterstrings {

/// A video, and when and how a clip shows it.
struct Screening {
  int number = 0;  ///< As in `VideoFrames`.
  std::shared_ptr<const Video> video;
  Span span;                                   ///< The ticks in which it may be on screen.
  std::function<double(double tick)> seconds;  ///< How far into the video a tick is.
  std::function<VideoOutput(double tick)> output;
};

/// The frames of a moment, decoded, but not yet brought to their size and colours.
class PendingFrames : public std::map<int, PendingImage> {
 public:
  /// Does that work, which any number of threads can do side by side.
  [[nodiscard]] VideoFrames finished() const;
};

/// Plays a clip's videos. Only those on screen are open, so memory does not grow with their number.
/// Threads may share one; what was asked of it before changes only how long an answer takes.
class Projector {
 public:
  explicit Projector(std::vector<Screening> screenings)
      : screenings_(std::move(screenings)), players_(screenings_.size()) {}

  /// Ticks in rising order decode each frame once.
  PendingFrames at(double tick);

  [[nodiscard]] Paths files() const;

 private:
  std::vector<Screening> screenings_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<VideoPlayer>> players_;  ///< For each screening; null off screen.
};

}  // namespace letterstrings
