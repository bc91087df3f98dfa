#pragma once

#include "media/muxer.h"
#include "media/sink.h"
#include "media/sound_source.h"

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
  SoundSource source_;
  int stream_ = 0;
  // In samples from the first frame written.
  std::int64_t position_ = 0;
  std::int64_t end_ = 0;
  std::int64_t sound_starts_ = 0;
  std::int64_t fade_ends_ = 0;
  std::int64_t fade_length_ = 0;
};

}  // namespace letterstrings
