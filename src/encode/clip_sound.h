#pragma once

#include <cmath>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "base/audio.h"
#include "decode/music.h"

namespace letterstrings {

struct SoundSpec {
  MusicSpec music;  ///< Its file is empty for none, but it always has the clip's length.
  double volume = 1;
  /// Made sound to mix in, by the number of its block; null for none.
  std::function<SoundBlock(std::int64_t)> effects;
  double effects_volume = 1;
};

inline std::int16_t to_16_bits(float level) {
  return static_cast<std::int16_t>(std::lrint(level * 32767));
}

/// A clip's whole sound: its music, mixed with its effects.
class ClipSound {
 public:
  /// Starts `position` samples after the clip's moment `from`, which is in seconds.
  ClipSound(const SoundSpec& sound, double from, std::int64_t position);

  StereoSample next();
  [[nodiscard]] std::int64_t position() const { return position_; }

 private:
  StereoSample music_at(std::int64_t sample);
  StereoSample effects_at(std::int64_t sample);

  SoundSpec spec_;
  std::optional<Music> music_;
  SoundBlock block_{};
  std::int64_t block_index_ = -1;
  std::int64_t origin_;    ///< The moment `from`, in samples of the whole clip.
  std::int64_t position_;  ///< In samples from that moment.
};

/// A clip's sound as a WAV file that is made as it is read, so that an hour of it takes no memory.
class WaveFile {
 public:
  /// So many seconds of the sound, from the clip's moment `from`.
  WaveFile(SoundSpec sound, double from, double seconds);

  [[nodiscard]] std::size_t size() const { return header_.size() + sound_bytes_; }
  /// Some bytes from `offset` on, at most `most`. Reading in order is quickest.
  std::string read(std::size_t offset, std::size_t most);

 private:
  SoundSpec spec_;
  double from_;
  std::size_t sound_bytes_;
  std::string header_;
  std::optional<ClipSound> sound_;
};

}  // namespace letterstrings
