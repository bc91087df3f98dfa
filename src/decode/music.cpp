#include "decode/music.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

namespace letterstrings {
namespace {

/// The fade at a cut, 10 ms, is long enough not to click and too short to be heard as a fade.
constexpr std::int64_t kCutSamples = kSampleRate / 100;
/// The fade at the file's own beginning is only 2 ms, so that a first beat keeps its attack.
constexpr std::int64_t kAttackSamples = kSampleRate / 500;
/// A step smaller than this share of full scale is not heard as a click.
constexpr float kQuietStep = 0.005F;

/// The file's length in samples, or `most` if it is longer. Headers may lack the length or be wrong
/// about it, so this bisects by seeking, and decodes only the last few seconds.
std::int64_t length_of(const std::filesystem::path& file, std::int64_t most) {
  constexpr std::int64_t kDecodedSamples = std::int64_t{4} * kSampleRate;
  const auto reaches = [&](std::int64_t sample) { return SoundSource(file, sample).skip(0); };
  if (reaches(most)) return most;
  std::int64_t inside = 0;
  for (std::int64_t beyond = most; beyond - inside > kDecodedSamples;) {
    const std::int64_t middle = (inside + beyond) / 2;
    (reaches(middle) ? inside : beyond) = middle;
  }
  SoundSource source(file, inside);
  source.skip(most - inside);
  return source.position();
}

/// Whether the waveform bends more where the file's end meets its start than it does on either
/// side. It does not in a file that was made to be looped.
bool clicks_when_looped(const std::filesystem::path& file, std::int64_t length) {
  const std::int64_t side = std::min(kAttackSamples, length);
  std::vector<StereoSample> wave;
  for (const std::int64_t from : {length - side, std::int64_t{0}}) {
    SoundSource source(file, from);
    for (std::int64_t i = 0; i < side; ++i) wave.push_back(source.next());
  }
  float at_seam = 0;
  float elsewhere = 0;
  for (std::int64_t i = 1; i + 1 < std::ssize(wave); ++i) {
    float& most = i == side - 1 || i == side ? at_seam : elsewhere;
    for (const auto channel : {&StereoSample::left, &StereoSample::right}) {
      const float bend = wave[i - 1].*channel - 2 * wave[i].*channel + wave[i + 1].*channel;
      most = std::max(most, std::abs(bend));
    }
  }
  return at_seam > 1.5F * elsewhere + kQuietStep;
}

/// The gain at `distance` samples from the silent end of a fade of `length` samples.
float ramp(std::int64_t distance, std::int64_t length) {
  return distance >= length ? 1 : static_cast<float>(distance) / static_cast<float>(length);
}

}  // namespace

Music::Music(MusicSpec spec)
    : spec_(std::move(spec)),
      first_(to_samples(spec_.start)),
      clip_(to_samples(spec_.clip_seconds)),
      length_(length_of(spec_.file, std::max<std::int64_t>(first_ + clip_, 1))) {
  if (spec_.loops && first_ > 0) first_ %= length_;
  seam_clicks_ = spec_.loops && first_ + clip_ > length_ && clicks_when_looped(spec_.file, length_);
  if (first_ >= 0) return;
  const StereoSample opening = SoundSource(spec_.file).next();
  starts_abruptly_ = std::max(std::abs(opening.left), std::abs(opening.right)) > kQuietStep;
}

std::optional<std::int64_t> Music::early_end() const {
  if (spec_.loops || length_ - first_ >= clip_) return std::nullopt;
  return std::max<std::int64_t>(length_ - first_, 0);
}

float Music::gain_at(std::int64_t sample) const {
  const std::int64_t played = first_ + sample;
  const std::int64_t fade = std::min(to_samples(spec_.fade), clip_);
  float gain = ramp(clip_ - sample, fade);
  const auto fade_at = [&](std::int64_t distance, std::int64_t length) {
    gain = std::min(gain, ramp(distance, length));
  };
  if (first_ > 0) fade_at(sample, kCutSamples);
  if (played < length_ ? starts_abruptly_ : seam_clicks_) fade_at(played % length_, kAttackSamples);
  if (seam_clicks_) fade_at(length_ - played % length_, kCutSamples);
  if (const std::optional<std::int64_t> end = early_end()) {
    // The fade takes at most half of what plays, so that a short jingle opens at its full level.
    fade_at(*end - sample, std::max(std::min(fade, std::min(*end, length_) / 2), kCutSamples));
  }
  return gain;
}

StereoSample Music::at(std::int64_t sample) {
  const std::int64_t played = first_ + sample;
  if (played < 0 || sample >= early_end().value_or(clip_)) return {};
  const std::int64_t place = played % length_;
  if (!source_ || place == 0) {
    // A decoder's samples depend slightly on where it began. So a reader of part of the clip begins
    // where the whole clip does, and decodes its way on from there.
    const std::int64_t begun = played < length_ ? std::max<std::int64_t>(first_, 0) : 0;
    source_.emplace(spec_.file, begun).skip(place - begun);
  }
  const StereoSample heard = source_->next();
  const float gain = gain_at(sample);
  return {heard.left * gain, heard.right * gain};
}

}  // namespace letterstrings
