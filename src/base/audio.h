#pragma once

#include <array>
#include <cmath>
#include <cstdint>

namespace letterstrings {

inline constexpr int kSampleRate = 48'000;

struct StereoSample {
  float left = 0;
  float right = 0;
};

inline std::int64_t to_samples(double seconds) { return std::llround(seconds * kSampleRate); }

/// Ten milliseconds. Sound is synthesised in blocks of this size, counted from the clip's start, so
/// that its samples do not depend on where a reader begins.
inline constexpr int kBlockSamples = 480;
using SoundBlock = std::array<StereoSample, kBlockSamples>;

/// A steady beat.
struct Beat {
  double beats_a_minute = 120;
  double first = 0;  ///< Seconds into the clip.
};

}  // namespace letterstrings
