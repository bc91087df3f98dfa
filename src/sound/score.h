#pragma once

#include <cstdint>
#include <vector>

#include "sound/note.h"

namespace letterstrings {

/// A clip's notes, brought to an even loudness with no clipping. It is immutable, and any block can
/// be made alone.
class Score {
 public:
  /// `notes` are in the order of their starts. In a loop, what rings past the end is heard at the
  /// start; else it is faded out.
  Score(std::vector<Note> notes, std::int64_t samples, bool loops);

  [[nodiscard]] SoundBlock block(std::int64_t index) const;

 private:
  [[nodiscard]] SoundBlock raw_block(std::int64_t index) const;

  std::vector<Note> notes_;
  std::int64_t samples_;
  bool loops_;
  int longest_ = 0;           ///< The length of the longest note.
  std::vector<float> gains_;  ///< At the start of each block, and at the end of the last.
};

}  // namespace letterstrings
