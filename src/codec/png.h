#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/image.h"

namespace letterstrings {

/// Compresses the frames of one buffer to PNG: RGB, or RGBA with straight alpha.
class PngEncoder {
 public:
  PngEncoder(Size size, bool has_alpha);

  /// Valid until the next call.
  const std::string& encode(const Frame& frame);

 private:
  Size size_;
  int channels_;
  std::vector<std::uint8_t> samples_;
  std::string file_;
};

std::string encode_opaque_png(Image image);

}  // namespace letterstrings
