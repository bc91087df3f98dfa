#pragma once

#include <memory>

#include "encode/muxer.h"
#include "encode/sink.h"

namespace letterstrings {

/// With a constant quantiser, x264 picks its level with no regard for the bit rate. This measures
/// the stream, and raises an MP4's level to the lowest that holds. A pipe's header leaves first, so
/// there the level is one that allows `likely_bits_per_pixel`. It warns if the level is broken.
std::unique_ptr<StreamEditor> new_h264_level_editor(const ClipSpec& spec,
                                                    double likely_bits_per_pixel);

}  // namespace letterstrings
