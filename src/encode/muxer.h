#pragma once

#include <exception>
#include <future>
#include <vector>

#include "base/error.h"
#include "base/owned.h"
#include "codec/av.h"
#include "encode/clip_sound.h"
#include "encode/sink.h"
#include "io/output_file.h"

namespace letterstrings {

/// Puts right what an encoder says about its own stream. As it is, it changes nothing.
class StreamEditor {
 public:
  virtual ~StreamEditor() = default;

  /// With the encoder open, before the container takes a copy of its header.
  virtual void edit_header(AVCodecContext& /*encoder*/, const OutputFile& /*file*/) {}
  virtual void edit_packet(AVPacket& /*packet*/) {}
  /// With the container complete.
  virtual void edit_file(OutputFile& /*file*/) {}
  /// Warns of what could not be put right.
  virtual void diagnose(Diagnostics& /*diagnostics*/) const {}
};

using Packets = std::vector<av::Packet>;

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
  /// For packets that `encoder` has made elsewhere.
  void write(const AVCodecContext& encoder, int stream, const Packets& packets, int duration = 1);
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
  std::vector<StreamEditor*> editors_;  ///< By stream; null for none.
};

/// A clip's sound: cut or padded to its length, and faded out. Another thread makes and encodes it
/// a stretch at a time, so that the frames do not wait for it.
class Soundtrack {
 public:
  Soundtrack(const SoundSpec& sound, const ClipSpec& clip, const char* encoder);

  void add_to(Muxer& muxer);
  /// Writes the stretches that have ended by then. The muxer holds frames back to interleave them.
  void write_until(double seconds, Muxer& muxer);
  void finish(Muxer& muxer);

 private:
  void start_stretch();
  av::FramePointer next_block();

  av::CodecContext encoder_;
  ClipSound sound_;  ///< Its time counts from the first frame written.
  int stream_ = 0;
  std::int64_t end_ = 0;  ///< In samples, as is the next.
  std::int64_t stretch_end_ = 0;
  std::future<Packets> stretch_;  ///< Last, so that it ends before what it uses.
};

}  // namespace letterstrings
