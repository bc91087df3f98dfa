#pragma once

#include <optional>

#include "base/audio.h"
#include "decode/music.h"

namespace letterstrings {

/// The beat is found in this much of the music, however long the clip is.
inline constexpr double kBeatSeconds = 24;

struct FoundBeat {
  /// The tempo is a multiple of 0.05, and the first beat a whole tick, since decoding may differ
  /// slightly between processors.
  Beat beat;
  /// Roughly the second of the clip at which the music first has some other beat, if it ever does.
  std::optional<double> lost_at;
};

/// The beat with which the music opens; none if it has no steady one. It looks for a change of beat
/// as far as the clip's end, or for three minutes if that comes first.
std::optional<FoundBeat> find_beat(MusicSpec music);

}  // namespace letterstrings
