#pragma once

#include <cmath>

#include "media/sink.h"
#include "media/sound_source.h"

namespace letterstrings {

inline std::int64_t to_samples(double seconds) { return std::llround(seconds * kSampleRate); }
inline std::int16_t to_16_bits(float level) {
  return static_cast<std::int16_t>(std::lrint(level * 32767));
}

/// A sound file as a clip has it: delayed or begun part way, and faded out.
class ClipSound {
 public:
  /// Starts `position` samples after the clip's moment `from`, which is in seconds.
  ClipSound(const SoundSpec& sound, double from, std::int64_t position);

  StereoSample next();
  [[nodiscard]] std::int64_t position() const { return position_; }

 private:
  SoundSource source_;
  // In samples from that moment.
  std::int64_t position_;
  std::int64_t sound_starts_;
  std::int64_t fade_ends_;
  std::int64_t fade_length_;
};

}  // namespace letterstrings
