#pragma once

#include <optional>
#include <string>

#include "media/sound.h"

namespace letterstrings::preview {

/// A clip's sound as a WAV file that is made as it is read, so that an hour of it takes no memory.
class WaveFile {
 public:
  explicit WaveFile(SoundSpec sound);

  [[nodiscard]] std::size_t size() const { return header_.size() + sound_bytes_; }
  /// Some bytes from `offset` on, at most `most`. Reading in order is quickest.
  std::string read(std::size_t offset, std::size_t most);

 private:
  SoundSpec spec_;
  std::size_t sound_bytes_;
  std::string header_;
  std::optional<ClipSound> sound_;
};

}  // namespace letterstrings::preview
