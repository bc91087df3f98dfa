#pragma once

#include <cstdint>

#include "media/av.h"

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

}  // namespace letterstrings
