#include "encode/clip_sound.h"

#include <algorithm>
#include <utility>

namespace letterstrings {

ClipSound::ClipSound(const SoundSpec& sound, double from, std::int64_t position)
    : spec_(sound), origin_(to_samples(from)), position_(position) {
  if (!sound.music.file.empty()) music_.emplace(sound.music);
}

StereoSample ClipSound::music_at(std::int64_t sample) {
  if (!music_) return {};
  const auto gain = static_cast<float>(spec_.volume);
  const StereoSample heard = music_->at(sample);
  return {std::clamp(heard.left * gain, -1.0F, 1.0F), std::clamp(heard.right * gain, -1.0F, 1.0F)};
}

StereoSample ClipSound::effects_at(std::int64_t sample) {
  if (const std::int64_t index = sample / kBlockSamples;
      std::exchange(block_index_, index) != index)
    block_ = spec_.effects(index);
  return block_[sample % kBlockSamples];
}

StereoSample ClipSound::next() {
  const std::int64_t sample = origin_ + position_++;
  const StereoSample music = music_at(sample);
  if (!spec_.effects) return music;
  const StereoSample effects = effects_at(sample);
  // Effects give way where the music leaves them no headroom, so that the sum cannot clip.
  const auto mixed = [volume = static_cast<float>(spec_.effects_volume)](float under, float over) {
    return under + over * std::min(volume, 1 - std::abs(under));
  };
  return {mixed(music.left, effects.left), mixed(music.right, effects.right)};
}

namespace {

constexpr std::size_t kSampleBytes = 4;  ///< Two channels of 16 bits.

std::string little_endian(std::size_t value, int bytes) {
  std::string text;
  for (int i = 0; i < bytes; ++i) text += static_cast<char>(value >> (8 * i));
  return text;
}

}  // namespace

WaveFile::WaveFile(SoundSpec sound, double from, double seconds)
    : spec_(std::move(sound)), from_(from), sound_bytes_(kSampleBytes * to_samples(seconds)) {
  const std::string format = little_endian(1, 2) + little_endian(2, 2) +
                             little_endian(kSampleRate, 4) +
                             little_endian(kSampleRate * kSampleBytes, 4) +
                             little_endian(kSampleBytes, 2) + little_endian(16, 2);
  const std::string chunks = "WAVEfmt " + little_endian(format.size(), 4) + format + "data" +
                             little_endian(sound_bytes_, 4);
  header_ = "RIFF" + little_endian(chunks.size() + sound_bytes_, 4) + chunks;
}

std::string WaveFile::read(std::size_t offset, std::size_t most) {
  if (offset >= size()) return {};
  if (offset < header_.size()) return header_.substr(offset, most);
  offset -= header_.size();
  const auto first = static_cast<std::int64_t>(offset / kSampleBytes);
  if (!sound_ || sound_->position() != first) sound_.emplace(spec_, from_, first);
  constexpr int kBlock = 8192;
  std::string bytes;
  for (int i = 0; i < kBlock; ++i) {
    const StereoSample sample = sound_->next();
    for (const float level : {sample.left, sample.right})
      bytes += little_endian(to_16_bits(level), 2);
  }
  return bytes.substr(offset % kSampleBytes, std::min(most, sound_bytes_ - offset));
}

}  // namespace letterstrings
