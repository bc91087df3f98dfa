// Additive synthesis. A note is up to four partials, each a sine that decays exponentially. A
// partial is a phasor that is multiplied by a fixed complex number for each sample, which turns and
// shrinks it with no call to a sine. The phasor is worked out afresh from the note's age in each
// block, so rounding errors cannot build up, and blocks can be made in any order. An airy note is
// ring-modulated by slow noise, which widens each partial into a band. In a note that bends, that
// fixed number is itself turned a little for each sample, so the pitch changes evenly.

#include "sound/note.h"

#include <algorithm>

#include "base/portable_math.h"
#include "base/random.h"

namespace letterstrings {
namespace {

double whole_power(double base, int exponent) {
  double result = 1;
  for (; exponent > 0; exponent /= 2, base *= base) result *= exponent % 2 == 1 ? base : 1;
  return result;
}

/// Random levels from -1 to 1, joined smoothly.
double slow_noise(std::uint32_t seed, int age) {
  constexpr int kSamplesPerLevel = 40;
  const auto level = [&](int index) {
    return scramble(seed + static_cast<std::uint32_t>(index)) / 2147483648.0 - 1;
  };
  const int index = age / kSamplesPerLevel;
  return mix(level(index), level(index + 1),
             smoothstep(double(age % kSamplesPerLevel) / kSamplesPerLevel));
}

}  // namespace

void add_note(const Note& note, std::int64_t first, SoundBlock& block) {
  const auto from =
      static_cast<int>(std::clamp<std::int64_t>(note.start - first, 0, kBlockSamples));
  const auto to = static_cast<int>(std::clamp<std::int64_t>(note.end() - first, 0, kBlockSamples));
  if (from >= to) return;
  auto age = static_cast<int>(first + from - note.start);
  std::array<Vec2, 4> points;
  std::array<Vec2, 4> steps;
  std::array<Vec2, 4> bends;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const auto [hertz, level, fade_seconds] = note.partials[i];
    const double angle = portable::kTau * hertz / kSampleRate;
    const double kept = 1 - 1 / (fade_seconds * kSampleRate);
    const double gain = angle * (note.bend - 1) / note.length;  // Of the angle, for each sample.
    points[i] =
        portable::direction((angle + gain * age / 2) * age) * (level * whole_power(kept, age));
    steps[i] = portable::direction(angle + gain * (age + 0.5)) * kept;
    bends[i] = portable::direction(gain);
  }
  const Vec2 sides = portable::direction((note.pan + 1) * portable::kPi / 4);  // Of equal power.
  const std::uint32_t seed = scramble(static_cast<std::uint32_t>(note.partials[0].hertz * 1000));
  for (int i = from; i < to; ++i, ++age) {
    double level = 0;
    for (std::size_t partial = 0; partial < points.size(); ++partial) {
      level += points[partial].y;
      points[partial] = turned(points[partial], steps[partial]);
      steps[partial] = turned(steps[partial], bends[partial]);
    }
    if (age < note.attack) level *= smoothstep(double(age) / note.attack);
    if (note.length - age < note.release)
      level *= smoothstep(double(note.length - age) / note.release);
    if (note.airy) level *= slow_noise(seed, age);
    block[i].left += static_cast<float>(level * sides.x);
    block[i].right += static_cast<float>(level * sides.y);
  }
}

}  // namespace letterstrings
