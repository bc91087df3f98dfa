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
  const int* matrix = sws_getCoefficients(frame.colorspace);  // BT.601 for any that it lacks.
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

namespace {

/// `matrix` is libav's display matrix, or null. A turn that is no multiple of a quarter is none.
ExifTurn turn_in(const std::uint8_t* matrix) {
  if (matrix == nullptr) return {};
  std::array<std::int32_t, 5> entries{};
  std::memcpy(entries.data(), matrix, sizeof entries);
  const auto sign = [&](int i) { return int{entries[i] > 0} - int{entries[i] < 0}; };
  const ExifTurn turn{sign(0), sign(1), sign(3), sign(4)};
  return turn.a * turn.d - turn.b * turn.c != 0 && turn.a * turn.b == 0 && turn.c * turn.d == 0
             ? turn
             : ExifTurn{};
}

}  // namespace

ExifTurn orientation_of(const AVFrame& frame) {
  const AVFrameSideData* side = av_frame_get_side_data(&frame, AV_FRAME_DATA_DISPLAYMATRIX);
  return turn_in(side == nullptr ? nullptr : side->data);
}

ExifTurn orientation_of(const AVStream& stream) {
#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(60, 31, 100)
  const AVPacketSideData* side =
      av_packet_side_data_get(stream.codecpar->coded_side_data, stream.codecpar->nb_coded_side_data,
                              AV_PKT_DATA_DISPLAYMATRIX);
  return turn_in(side == nullptr ? nullptr : side->data);
#else
  return turn_in(av_stream_get_side_data(&stream, AV_PKT_DATA_DISPLAYMATRIX, nullptr));
#endif
}

Image upright(Image image, ExifTurn turn) {
  if (turn.is_upright()) return image;
  const bool sideways = turn.is_sideways();
  Image result(turn.applied_to(image.size()));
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
