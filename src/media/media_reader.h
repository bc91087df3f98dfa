#pragma once

#include <filesystem>
#include <optional>

#include "base/error.h"
#include "io/files.h"
#include "media/demuxer.h"

namespace letterstrings {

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

  /// The second on the file's clock at which a frame from `next` is due. None if the container only
  /// counts samples, as WAV and MP3 do.
  [[nodiscard]] std::optional<double> time_of(const AVFrame& frame) const;
  /// The second on that clock at which the file's video starts; none if it has no video. This opens
  /// the file again.
  [[nodiscard]] std::optional<double> video_start() const;

 private:
  Place place_;
  Descriptor file_;
  Demuxer demuxer_;
  av::CodecContext decoder_;
  av::Packet packet_;
  av::FramePointer frame_;
  int stream_ = -1;
};

}  // namespace letterstrings
