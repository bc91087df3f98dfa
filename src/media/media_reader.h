#pragma once

#include <filesystem>

#include "base/error.h"
#include "io/descriptor.h"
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
