#pragma once

/// Every sound is a few fading sine waves under one envelope.

#include <array>
#include <cstdint>

#include "base/audio.h"

namespace letterstrings {

struct Partial {
  double hertz = 0;  ///< Far below half the sample rate, so that nothing aliases.
  double level = 0;
  double fade_seconds = 1;  ///< In which it falls to about a third.
};

struct Note {
  // In samples.
  std::int64_t start = 0;
  int length = 0;
  int attack = 0;
  int release = 0;  ///< The end of `length`, in which it is brought to silence.

  double pan = 0;     ///< From -1, the left, to 1.
  bool airy = false;  ///< Each partial is widened into a band of noise, about 1 kHz wide.
  double bend = 1;    ///< Its pitch at its end, as a multiple of that at its start.
  std::array<Partial, 4> partials;

  [[nodiscard]] std::int64_t end() const { return start + length; }
};

/// Adds the note's part of the block that begins at sample `first`. It uses only exact arithmetic.
void add_note(const Note& note, std::int64_t first, SoundBlock& block);

}  // namespace letterstrings
