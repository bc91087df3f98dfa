#include "media/image_decoder.h"

#include <array>
#include <cstdio>
#include <cstring>

#include "base/limits.h"
#include "base/numbers.h"
#include "media/media_reader.h"
#include "svg/svg_image.h"

extern "C" {
#include <libswscale/swscale.h>
}

namespace letterstrings {
namespace {

constexpr std::int64_t kMostPixels = std::int64_t{limits::kMaskMegapixels} * 1'000'000;

Image to_image(const AVFrame& frame) {
  const std::unique_ptr<SwsContext, void (*)(SwsContext*)> scaler(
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
  Image image({frame.width, frame.height});
  const std::array<std::uint8_t*, 4> planes = {reinterpret_cast<std::uint8_t*>(image.row(0))};
  const std::array<int, 4> strides = {frame.width * 4};
  av::check(sws_scale(scaler.get(), frame.data, frame.linesize, 0, frame.height, planes.data(),
                      strides.data()),
            "convert the image's pixels");
  std::transform(image.row(0), image.row(frame.height), image.row(0), premultiplied);
  return image;
}

/// Takes a stored pixel (x, y) to (a x + c y, b x + d y).
struct ExifTurn {
  int a = 1;
  int b = 0;
  int c = 0;
  int d = 1;
};

ExifTurn orientation_of(const AVFrame& frame) {
  if (const AVFrameSideData* side = av_frame_get_side_data(&frame, AV_FRAME_DATA_DISPLAYMATRIX)) {
    std::array<std::int32_t, 9> matrix{};
    std::memcpy(matrix.data(), side->data, sizeof matrix);
    const auto sign = [&](int i) { return round_to_int(matrix[i] / 65536.0); };
    return {sign(0), sign(1), sign(3), sign(4)};
  }
  // By EXIF's numbers, from 1.
  constexpr std::array<ExifTurn, 8> kExif = {{{1, 0, 0, 1},
                                              {-1, 0, 0, 1},
                                              {-1, 0, 0, -1},
                                              {1, 0, 0, -1},
                                              {0, 1, 1, 0},
                                              {0, 1, -1, 0},
                                              {0, -1, -1, 0},
                                              {0, -1, 1, 0}}};
  const AVDictionaryEntry* tag = av_dict_get(frame.metadata, "Orientation", nullptr, 0);
  const double number = tag == nullptr ? 1 : to_number(tag->value).value_or(1);
  return number >= 1 && number <= 8 ? kExif[static_cast<std::size_t>(number) - 1] : ExifTurn{};
}

Image upright(Image image, ExifTurn turn) {
  if (turn.a > 0 && turn.d > 0) return image;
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

/// The whole file is one packet, so no demuxer is involved that could open anything else.
av::FramePointer decode(const std::string& bytes, const char* decoder_name, const Place& place) {
  av::take_complaint();
  const AVCodec* codec = avcodec_find_decoder_by_name(decoder_name);
  if (codec == nullptr) {
    fail(place, "this system's FFmpeg has no {} decoder; save the image as a PNG", decoder_name);
  }
  const av::CodecContext decoder(av::allocated(avcodec_alloc_context3(codec)));
  decoder->flags |= AV_CODEC_FLAG_BITEXACT;
  decoder->err_recognition = AV_EF_EXPLODE;
  decoder->max_pixels = kMostPixels + kMostPixels / 50;  // libav counts its padding too.
  av::check(avcodec_open2(decoder.get(), codec, nullptr), "start the decoder");
  const av::Packet packet(av::allocated(av_packet_alloc()));
  av::check(av_new_packet(packet.get(), static_cast<int>(bytes.size())), "read the image");
  std::memcpy(packet->data, bytes.data(), bytes.size());

  av::FramePointer frame(av::allocated(av_frame_alloc()));
  int code = avcodec_send_packet(decoder.get(), packet.get());
  if (code >= 0) code = avcodec_send_packet(decoder.get(), nullptr);
  if (code >= 0) code = avcodec_receive_frame(decoder.get(), frame.get());
  const std::string reason = code < 0 ? av::reason(code) : "";
  // The decoder keeps a size only if it has got past its first check.
  Size size{decoder->width, decoder->height};
  Size refused;
  const bool oversize =
      std::sscanf(reason.c_str(), "Picture size %dx%d", &refused.width, &refused.height) == 2 &&
      refused.width > 0 && refused.height > 0;
  if (size.width == 0) size = refused;
  if (std::int64_t{size.width} * size.height > kMostPixels) {
    refuse(place, "the image is over the limit of {} megapixels; scale it down",
           limits::kMaskMegapixels);
  }
  if (oversize) {
    refuse(place, "at {}x{}, the image is too long and thin to decode; crop it", size.width,
           size.height);
  }
  if (code < 0) refuse(place, "the image is damaged or cut short: {}", reason);
  return frame;
}

}  // namespace

Image decode_image(const std::string& bytes, int svg_pixels, const Place& place,
                   Diagnostics& diagnostics) {
  const char* decoder = nullptr;
  if (bytes.starts_with("\x89PNG")) decoder = "png";
  if (bytes.starts_with("\xff\xd8")) decoder = "mjpeg";
  if (bytes.starts_with("RIFF") && bytes.find("WEBP") == 8) {
    constexpr std::size_t kSecondChunk = 30;
    if (bytes.find("ANIM") == kSecondChunk)
      refuse(place, "this WebP is an animation; save one frame of it");
    decoder = "webp";
  }
  if (decoder != nullptr) {
    const av::FramePointer frame = decode(bytes, decoder, place);
    // Only the newest FFmpeg reads a PNG's tag, and all systems must draw alike.
    return upright(to_image(*frame),
                   bytes.starts_with("\x89PNG") ? ExifTurn{} : orientation_of(*frame));
  }
  if (bytes.find("<svg") == std::string::npos)
    refuse(place, "this is not an SVG, PNG, JPEG or WebP image");
  return draw_svg(bytes, svg_pixels, place, diagnostics);
}

Image decode_clip_frame(const std::filesystem::path& file, int number) {
  MediaReader reader(file, AVMEDIA_TYPE_VIDEO, "mov,matroska,gif,png_pipe,yuv4mpegpipe",
                     "a clip or a still");
  const av::FramePointer latest(av::allocated(av_frame_alloc()));
  for (int i = 0; i <= number; ++i) {
    AVFrame* frame = reader.next();
    if (frame == nullptr) break;
    av_frame_unref(latest.get());
    av_frame_move_ref(latest.get(), frame);
  }
  if (latest->width == 0) refuse({file.string()}, "the file has no frames");
  latest->colorspace = AVCOL_SPC_BT709;  // Y4M has no tag for it.
  return to_image(*latest);
}

}  // namespace letterstrings
