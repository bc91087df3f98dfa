#pragma once

#include <cmath>
#include <cstdint>
#include <filesystem>
#include <memory>

#include "base/audio.h"
#include "media/sink.h"

namespace letterstrings {

/// A sound file as endless stereo at 48 kHz: silence follows its end. In a video, the sound keeps
/// its place against the pictures, so silence also fills a late start and any gap.
class SoundSource {
 public:
  /// Refuses a file that has no sound.
  explicit SoundSource(const std::filesystem::path& file);
  SoundSource(const SoundSource&) = delete;
  SoundSource& operator=(const SoundSource&) = delete;
  ~SoundSource();

  StereoSample next();
  /// False if the file ends first.
  bool skip(std::int64_t samples);

 private:
  struct State;
  bool refill();

  std::unique_ptr<State> state_;
};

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
