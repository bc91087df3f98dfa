#include "decode/frame_image.h"

#include <array>
#include <cstring>

#include "base/owned.h"
#include "decode/file_bytes.h"

extern "C" {
#include <libswscale/swscale.h>
}

namespace letterstrings {

Plane<Color> pixels_of(const AVFrame& frame) {
  const Owned<SwsContext> scaler(
      sws_getContext(frame.width, frame.height, static_cast<AVPixelFormat>(frame.format),
                     frame.width, frame.height, AV_PIX_FMT_RGBA,
                     SWS_BILINEAR | SWS_BITEXACT | SWS_ACCURATE_RND | SWS_FULL_CHR_H_INT, nullptr,
                     nullptr, nullptr),
      sws_freeContext);
  if (!scaler) fail({}, "cannot convert the image's pixels: {}", av::take_complaint());
  const int* matrix =
      sws_getCoefficients(frame.colorspace == AVCOL_SPC_BT709 ? SWS_CS_ITU709 : SWS_CS_ITU601);
  sws_setColorspaceDetails(scaler.get(), matrix, frame.color_range == AVCOL_RANGE_JPEG ? 1 : 0,
                           matrix, 1, 0, 1 << 16, 1 << 16);
  Plane<Color> image({frame.width, frame.height});
  const std::array<std::uint8_t*, 4> planes = {reinterpret_cast<std::uint8_t*>(image.row(0))};
  const std::array<int, 4> strides = {frame.width * 4};
  av::check(sws_scale(scaler.get(), frame.data, frame.linesize, 0, frame.height, planes.data(),
                      strides.data()),
            "convert the image's pixels");
  return image;
}

ExifTurn exif_turn(std::uint32_t number) {
  constexpr std::array<ExifTurn, 8> kTurns = {{{1, 0, 0, 1},
                                               {-1, 0, 0, 1},
                                               {-1, 0, 0, -1},
                                               {1, 0, 0, -1},
                                               {0, 1, 1, 0},
                                               {0, 1, -1, 0},
                                               {0, -1, -1, 0},
                                               {0, -1, 1, 0}}};
  return number >= 1 && number <= kTurns.size() ? kTurns[number - 1] : ExifTurn{};
}

ExifTurn orientation_in(std::string_view exif) {
  constexpr std::uint32_t kOrientationTag = 274;
  constexpr std::size_t kEntryBytes = 12;  // A tag, a type, a count and a value.
  // Some writers keep the six bytes that introduce EXIF data in a JPEG.
  if (exif.starts_with("Exif")) exif = bytes_at(exif, 6);
  const auto number_at = exif.starts_with("MM") ? big_endian_at : little_endian_at;
  const std::string_view directory = bytes_at(exif, number_at(exif, 4, 4));
  for (std::size_t i = 0; i < number_at(directory, 0, 2); ++i) {
    const std::string_view entry = bytes_at(directory, 2 + i * kEntryBytes);
    if (number_at(entry, 0, 2) == kOrientationTag) return exif_turn(number_at(entry, 8, 2));
  }
  return {};
}

ExifTurn orientation_of(const AVFrame& frame) {
  if (const AVFrameSideData* side = av_frame_get_side_data(&frame, AV_FRAME_DATA_DISPLAYMATRIX)) {
    std::array<std::int32_t, 9> matrix{};
    std::memcpy(matrix.data(), side->data, sizeof matrix);
    const auto sign = [&](int i) { return round_to_int(matrix[i] / 65536.0); };
    return {sign(0), sign(1), sign(3), sign(4)};
  }
  return {};
}

Image upright(Image image, ExifTurn turn) {
  if (turn.is_upright()) return image;
  const bool sideways = turn.a == 0;
  Image result(sideways ? Size{image.height(), image.width()} : image.size());
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      const int u = sideways ? y : x;
      const int v = sideways ? x : y;
      result.row(turn.b + turn.d < 0 ? result.height() - 1 - v
                                     : v)[turn.a + turn.c < 0 ? result.width() - 1 - u : u] =
          image.row(y)[x];
    }
  }
  return result;
}

}  // namespace letterstrings
