#pragma once

#include "base/error.h"
#include "io/output_file.h"
#include "media/av.h"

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

}  // namespace letterstrings
