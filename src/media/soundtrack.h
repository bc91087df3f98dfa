#pragma once

#include "media/clip_sound.h"
#include "media/muxer.h"

namespace letterstrings {

/// A clip's sound: cut or padded to its length, faded out, and encoded alongside the frames.
class Soundtrack {
 public:
  Soundtrack(const SoundSpec& sound, const ClipSpec& clip, const char* encoder);

  void add_to(Muxer& muxer) { stream_ = muxer.add_stream(*encoder_); }
  void write_until(double seconds, Muxer& muxer);
  void finish(Muxer& muxer);

 private:
  void write_block(Muxer& muxer);

  av::CodecContext encoder_;
  ClipSound sound_;  ///< It counts from the first frame written.
  int stream_ = 0;
  std::int64_t end_ = 0;  ///< In samples.
};

}  // namespace letterstrings
