#include "plan/projector.h"

namespace letterstrings {

VideoFrames PendingFrames::finished() const {
  VideoFrames frames;
  for (const auto& [number, pending] : *this) frames[number] = pending.get();
  return frames;
}

PendingFrames Projector::at(double tick) {
  const std::lock_guard lock(mutex_);
  PendingFrames frames;
  for (std::size_t i = 0; i < screenings_.size(); ++i) {
    const Screening& screening = screenings_[i];
    std::unique_ptr<VideoPlayer>& player = players_[i];
    if (tick < screening.span.start || tick >= screening.span.end) {
      player.reset();
      continue;
    }
    if (!player) player = std::make_unique<VideoPlayer>(screening.video);
    frames[screening.number] = player->at(screening.seconds(tick), screening.output(tick));
  }
  return frames;
}

Paths Projector::files() const {
  Paths files;
  for (const Screening& screening : screenings_) files.push_back(screening.video->file);
  return files;
}

}  // namespace letterstrings
