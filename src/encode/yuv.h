#pragma once

#include <array>
#include <cstdint>

#include "base/dither.h"
#include "base/image.h"

/// sRGB to limited-range BT.709, in integers, so that every processor gives the same values.
namespace letterstrings {

/// Y, U, V and alpha, where there is one.
struct YuvPlanes {
  std::array<std::uint8_t*, 4> data{};
  std::array<int, 4> stride{};  ///< In bytes.
  /// Dither the rounding to 4:2:0, which would otherwise flatten a gradient's own dither into
  /// bands.
  bool dither = false;
};

/// Out of step with the pattern that is already in the pixels.
inline const std::int32_t* yuv_dither_row(int y) { return dither_row(y + kDitherPeriod / 2); }

/// A box of an opaque image to 4:2:0, in vector code. The box starts at a tile's corner.
void to_yuv420(const Image& image, const PixelBox& box, const YuvPlanes& planes);
/// `to_yuv420`, a pixel at a time. This defines the result.
void to_yuv420_plain(const Image& image, const PixelBox& box, const YuvPlanes& planes);

/// With straight alpha. Fully clear pixels take the colour of `matte`.
void to_yuva420(const Image& image, const PixelBox& box, Color matte, const YuvPlanes& planes);
/// Like `to_yuva420`, but at full resolution, with 10 bits in 16.
void to_yuva444_10bit(const Image& image, const PixelBox& box, Color matte,
                      const YuvPlanes& planes);

namespace bt709 {

/// The weights of red, green and blue, in 1/65536. The chroma weights add up to 0, so greys stay
/// grey.
struct Weights {
  int r;
  int g;
  int b;
  int offset;
};
inline constexpr Weights kY{11966, 40254, 4064, 16};
inline constexpr Weights kU{-6596, -22188, 28784, 128};
inline constexpr Weights kV{28784, -26145, -2639, 128};

}  // namespace bt709

}  // namespace letterstrings
