#include "preview/wave_file.h"

namespace letterstrings::preview {
namespace {

constexpr std::size_t kSampleBytes = 4;  ///< Two channels of 16 bits.

std::string little_endian(std::size_t value, int bytes) {
  std::string text;
  for (int i = 0; i < bytes; ++i) text += static_cast<char>(value >> (8 * i));
  return text;
}

}  // namespace

WaveFile::WaveFile(SoundSpec sound)
    : spec_(std::move(sound)), sound_bytes_(kSampleBytes * to_samples(spec_.clip_seconds)) {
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
  if (!sound_ || sound_->position() != first) sound_.emplace(spec_, 0, first);
  constexpr int kBlock = 8192;
  std::string bytes;
  for (int i = 0; i < kBlock; ++i) {
    const StereoSample sample = sound_->next();
    for (const float level : {sample.left, sample.right})
      bytes += little_endian(to_16_bits(level), 2);
  }
  return bytes.substr(offset % kSampleBytes, std::min(most, sound_bytes_ - offset));
}

}  // namespace letterstrings::preview
