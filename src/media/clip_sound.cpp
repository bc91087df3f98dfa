#include "media/clip_sound.h"

#include <algorithm>

namespace letterstrings {

ClipSound::ClipSound(const SoundSpec& sound, double from, std::int64_t position)
    : source_(sound.file),
      position_(position),
      sound_starts_(to_samples(-sound.start - from)),
      fade_ends_(to_samples(sound.clip_seconds - from)),
      fade_length_(to_samples(std::min(sound.fade, sound.clip_seconds))) {
  source_.skip(position_ - sound_starts_);
}

StereoSample ClipSound::next() {
  const StereoSample sample = position_ < sound_starts_ ? StereoSample{} : source_.next();
  const std::int64_t left = std::clamp<std::int64_t>(fade_ends_ - position_++, 0, fade_length_);
  const float gain =
      fade_length_ == 0 ? 1 : static_cast<float>(left) / static_cast<float>(fade_length_);
  return {sample.left * gain, sample.right * gain};
}

}  // namespace letterstrings
