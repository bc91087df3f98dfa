#pragma once

#include <exception>
#include <vector>

#include "base/owned.h"
#include "io/output_file.h"
#include "media/av.h"
#include "media/stream_editor.h"

namespace letterstrings {

/// A container written to an OutputFile. libav never opens the user's path, so no name can be taken
/// for a protocol or a pattern.
class Muxer {
 public:
  Muxer(const std::filesystem::path& path, const char* container);

  [[nodiscard]] bool seekable() const { return file_.seekable(); }
  /// For an open encoder. Returns the stream's index. `editor` must outlive the muxer.
  int add_stream(AVCodecContext& encoder, StreamEditor* editor = nullptr);
  void start(av::Options options);
  /// Encodes a frame, or drains the encoder for null, and writes the packets that come out. A video
  /// packet lasts `duration` of the encoder's time base.
  void encode(AVCodecContext& encoder, int stream, const AVFrame* frame, int duration = 1);
  /// Returns the file's size.
  std::int64_t finish();
  void commit() { file_.commit(); }

 private:
  void check(int code);
  template <typename Action>
  int guarded(const Action& action);

  OutputFile file_;
  std::exception_ptr write_error_;  ///< Waits here while libav's C frames unwind.
  av::Io io_;
  Owned<AVFormatContext> context_;
  av::Packet packet_;
  std::vector<StreamEditor*> editors_;  ///< By stream; null for none.
};

}  // namespace letterstrings
