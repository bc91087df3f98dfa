#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>

namespace letterstrings {

inline constexpr int kSampleRate = 48'000;

struct StereoSample {
  float left = 0;
  float right = 0;
};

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

}  // namespace letterstrings
