#include "motion/seeker.h"

#include <algorithm>

namespace letterstrings {
namespace {

int checkpoint_interval(const Scene& scene, int ticks) {
  constexpr std::size_t kBytes = 128 << 20;
  constexpr std::size_t kBytesPerMark = 400;  // In a world and two poses.
  constexpr int kShortest = 15;
  const auto most = static_cast<int>(
      std::clamp<std::size_t>(kBytes / kBytesPerMark / (scene.marks.size() + 1), 1, 256));
  return std::max(kShortest, ticks / most + 1);
}

}  // namespace

Seeker::Seeker(const Scene& scene, const Opening& opening, int ticks)
    : interval_(checkpoint_interval(scene, ticks)),
      playback_(scene, opening),
      checkpoints_{playback_} {}

Pose Seeker::at(double tick) {
  const int wanted = static_cast<int>(tick) / interval_;
  const Playback& nearest = checkpoints_[std::min<std::size_t>(wanted, checkpoints_.size() - 1)];
  if (playback_.earliest() > tick || playback_.earliest() < nearest.earliest()) playback_ = nearest;
  while (std::ssize(checkpoints_) <= wanted) {
    playback_.at(static_cast<double>(checkpoints_.size()) * interval_);
    checkpoints_.push_back(playback_);
  }
  return playback_.at(tick);
}

}  // namespace letterstrings
