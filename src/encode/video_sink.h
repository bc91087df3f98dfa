#pragma once

#include "codec/av.h"
#include "encode/muxer.h"
#include "encode/sink.h"

namespace letterstrings {

/// What sets one video format apart from another.
struct VideoProfile {
  const char* container = nullptr;
  const char* encoder = nullptr;
  const char* codec_title = nullptr;  ///< For the message if the encoder is missing.
  AVPixelFormat pixels = AV_PIX_FMT_YUV420P;
  av::Options encoder_options;
  av::Options file_options;
  av::Options pipe_options;  ///< In place of `file_options` where the output cannot seek.
  const char* sound_encoder = nullptr;
  std::unique_ptr<StreamEditor> editor;  ///< Null for none.
};

std::unique_ptr<Sink> open_video(const ClipSpec& spec, VideoProfile profile);

}  // namespace letterstrings
