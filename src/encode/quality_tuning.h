#pragma once

#include <array>
#include <string>

#include "spec/output_format.h"

/// What each quality asks of each encoder. docs/performance.md has the measurements behind these.
namespace letterstrings {

struct X264Tuning {
  const char* preset;
  int quantiser;
  std::string params{};
};

struct Vp9Tuning {
  int crf;
  const char* deadline;
  const char* cpu_used;
};

struct QualityTuning {
  Quality value;
  X264Tuning x264;
  Vp9Tuning vp9;
  int prores_quantiser;
  int palette_quality;  ///< A GIF gets the fewest colours that reach this, out of 100.
};

inline const QualityTuning& tuning_of(Quality quality) {
  static const auto kTunings = std::to_array<QualityTuning>({
      {.value = Quality::kDraft,
       .x264 = {"superfast", 33, ":subme=0"},
       .vp9 = {38, "realtime", "8"},
       .prores_quantiser = 9,
       .palette_quality = 20},
      {.value = Quality::kGood,
       .x264 = {"superfast", 28,
                ":bframes=1:psy=0:deadzone-inter=8:ipratio=2:pbratio=2:partitions=i4x4,i8x8,p8x8"},
       .vp9 = {28, "realtime", "6"},
       .prores_quantiser = 4,
       .palette_quality = 70},
      {.value = Quality::kBest,
       .x264 = {"faster", 17},
       .vp9 = {16, "good", "4"},
       .prores_quantiser = 2,
       .palette_quality = 100},
  });
  static_assert(kTunings.size() == kQualities.size());
  return row_of(kTunings, quality);
}

}  // namespace letterstrings
