#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>

#include "base/audio.h"

namespace letterstrings {

/// A sound file as endless stereo at 48 kHz: silence follows its end. In a video, the sound keeps
/// its place against the pictures, so silence also fills a late start and any gap.
class SoundSource {
 public:
  /// Starts at the sample `from`, without decoding all that comes before it. Refuses a file that
  /// has no sound.
  explicit SoundSource(const std::filesystem::path& file, std::int64_t from = 0);
  SoundSource(const SoundSource&) = delete;
  SoundSource& operator=(const SoundSource&) = delete;
  ~SoundSource();

  StereoSample next();
  /// Decodes and drops so many samples. False if the file ends first.
  bool skip(std::int64_t samples);

  /// The next sample's place in the file. It means nothing if `from` was past the end.
  [[nodiscard]] std::int64_t position() const { return position_; }

 private:
  struct State;
  bool refill();
  void leap_towards(std::int64_t sample);

  std::unique_ptr<State> state_;
  std::int64_t position_ = 0;
};

}  // namespace letterstrings
