#pragma once

#include <cstdint>
#include <filesystem>

#include "base/error.h"
#include "codec/av.h"
#include "io/files.h"

namespace letterstrings {

/// Splits one file into packets. libav sees only the given source and may use only the listed
/// containers, so a playlist in disguise cannot make it open another file or a URL.
class Demuxer {
 public:
  /// As `avio_alloc_context` takes them.
  struct Source {
    void* state = nullptr;
    int (*read)(void*, std::uint8_t*, int) = nullptr;
    std::int64_t (*seek)(void*, std::int64_t, int) = nullptr;
  };

  /// `containers` are libav's names, with commas between.
  Demuxer(const Source& source, const char* containers);

  /// Null if the file is none of those containers, or a damaged one.
  [[nodiscard]] AVFormatContext* context() const { return context_.get(); }

 private:
  av::Io io_;
  std::unique_ptr<AVFormatContext, av::FreeByAddress<avformat_close_input>> context_;
};

/// A regular file, read through a descriptor of our own, and its packets.
class MediaFile {
 public:
  MediaFile(const std::filesystem::path& path, const char* containers);
  MediaFile(const MediaFile&) = delete;
  MediaFile& operator=(const MediaFile&) = delete;
  ~MediaFile() = default;

  /// As a `Demuxer`'s.
  [[nodiscard]] AVFormatContext* context() const { return demuxer_.context(); }

 private:
  Descriptor file_;
  Demuxer demuxer_;
};

/// An album's cover is not video.
bool is_video(const AVStream* stream);

/// A decoder for the stream, which is still to be opened. `name` is libav's, or null for its usual
/// one.
av::CodecContext new_decoder(const AVStream& stream, const char* name, const Place& place);

/// libav passes on whatever number a file gives for its colours. One that stands for nothing is
/// made "unspecified", since it would not even be a value of its type.
void forget_unknown_tags(AVCodecParameters& stated);
void forget_unknown_tags(AVFrame& frame);

}  // namespace letterstrings
