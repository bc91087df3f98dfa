#pragma once

#include <filesystem>
#include <optional>

#include "decode/demuxer.h"

namespace letterstrings {

/// How long a frame of sound lasts.
inline double seconds_of(const AVFrame& frame) {
  return frame.sample_rate > 0 ? static_cast<double>(frame.nb_samples) / frame.sample_rate : 0;
}

/// Decodes one stream of one file.
class MediaReader {
 public:
  /// `containers` are libav's names, with commas between; `expected` names them for the user.
  MediaReader(const std::filesystem::path& path, AVMediaType type, const char* containers,
              std::string_view expected);
  MediaReader(const MediaReader&) = delete;
  MediaReader& operator=(const MediaReader&) = delete;
  ~MediaReader() = default;

  /// Null at the end. Valid until the next call.
  AVFrame* next();

  struct Landing {
    AVFrame* frame = nullptr;  ///< As from `next`.
    double passed = 0;         ///< Seconds from the end of the frame before to this one's start.
  };
  /// For sound, once `next` has given a frame: passes over `seconds` without decoding them, and
  /// gives the frame that is playing then, or else the one after.
  Landing leap(double seconds);

  /// The second on the file's clock at which a frame from `next` is due. None if the container only
  /// counts samples, as WAV and MP3 do.
  [[nodiscard]] std::optional<double> time_of(const AVFrame& frame) const;
  /// The second on that clock at which the file's video starts; none if it has no video. This opens
  /// the file again.
  [[nodiscard]] std::optional<double> video_start() const;

 private:
  Place place_;
  MediaFile file_;
  av::CodecContext decoder_;
  av::Packet packet_;
  av::FramePointer frame_;
  int stream_ = -1;
};

}  // namespace letterstrings
