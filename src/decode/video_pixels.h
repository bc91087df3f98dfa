#pragma once

#include <optional>

#include "decode/color_profile.h"
#include "decode/video.h"
#include "raster/lanczos.h"

namespace letterstrings {

/// The size at which a frame is meant to be seen: upright, and in square pixels.
Size shown_size(const AVFrame& frame, ExifTurn turn);

/// Makes images of one size from the frames of a video. Threads may share one.
class FrameConverter {
 public:
  /// For frames like this one.
  FrameConverter(const AVFrame& frame, ExifTurn turn, Size size, VideoFit fit);

  /// A recording of a window changes its size when the window does.
  [[nodiscard]] bool suits(const AVFrame& frame, Size size) const {
    return traits_of(frame) == traits_ && size == size_;
  }
  /// In sRGB, and upright.
  [[nodiscard]] Image operator()(const AVFrame& frame) const;

 private:
  using Traits = std::array<int, 9>;
  static Traits traits_of(const AVFrame& frame);

  Traits traits_;
  ExifTurn turn_;
  Size size_;
  Rect window_;  ///< The part of a frame that shows, as it is stored.
  Size filled_;  ///< What that part becomes, before it is turned.
  SrgbConverter to_srgb_;
  std::optional<Resampler> of_planes_;  ///< None unless a frame is three planes and no more.
};

}  // namespace letterstrings
