#pragma once

#include <array>
#include <cstdint>

#include "base/random.h"

namespace letterstrings {

/// The pattern repeats after this many pixels, so that PNG and GIF can compress it.
inline constexpr int kDitherPeriod = 64;

/// A row of thresholds from 0 to 65535, which depend on their place alone. Index it modulo the
/// period.
inline const std::int32_t* dither_row(int y) {
  static constexpr auto kNoise = [] {
    std::array<std::array<std::int32_t, kDitherPeriod>, kDitherPeriod> noise{};
    std::uint32_t place = 0;
    for (auto& row : noise) {
      for (std::int32_t& value : row) value = static_cast<std::int32_t>(scramble(++place) >> 16);
    }
    return noise;
  }();
  return kNoise[y % kDitherPeriod].data();
}

}  // namespace letterstrings
