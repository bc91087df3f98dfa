#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include "base/audio.h"
#include "decode/sound_source.h"

namespace letterstrings {

/// How a clip plays a sound file.
struct MusicSpec {
  std::filesystem::path file;
  double start = 0;  ///< Seconds into the file at which the whole clip starts.
  double fade = 0;   ///< Seconds before the end of the whole clip, or of a file that ends sooner.
  double clip_seconds = 0;
  bool loops = false;  ///< The file starts over when it ends.
};

/// A sound file as a clip plays it: delayed or begun part way, repeated, and faded wherever it
/// would otherwise start or stop with a click. Times are in samples of the whole clip.
class Music {
 public:
  explicit Music(MusicSpec spec);

  /// Where the file runs out, if that is before the clip's end; 0 if the clip starts past it.
  [[nodiscard]] std::optional<std::int64_t> early_end() const;
  /// The first call may ask for any sample, and each later call must ask for the next.
  StereoSample at(std::int64_t sample);

 private:
  [[nodiscard]] float gain_at(std::int64_t sample) const;

  MusicSpec spec_;
  std::int64_t first_;   ///< The sample of the file at the clip's start; negative for a delay.
  std::int64_t clip_;    ///< The clip's length.
  std::int64_t length_;  ///< The file's length, or as much of it as the clip reaches.
  bool starts_abruptly_ = false;  ///< The file's first sample is far from silence.
  bool seam_clicks_ = false;      ///< It repeats, and its end does not lead into its start.
  std::optional<SoundSource> source_;
};

}  // namespace letterstrings
