#include "media/image_decoder.h"

#include <array>
#include <cstdio>
#include <cstring>

#include "base/limits.h"
#include "base/names.h"
#include "media/avif.h"
#include "media/frame_image.h"
#include "media/gzip.h"
#include "media/icon.h"
#include "media/media_reader.h"
#include "svg/svg_image.h"

namespace letterstrings {
namespace {

constexpr std::int64_t kMostPixels = std::int64_t{limits::kMaskMegapixels} * 1'000'000;

/// By libav's name for the format. Each decoder takes the whole file as one packet.
constexpr auto kDecoders = std::to_array<Named<AVCodecID>>({
    {"png_pipe", AV_CODEC_ID_PNG},
    {"apng", AV_CODEC_ID_PNG},
    {"jpeg_pipe", AV_CODEC_ID_MJPEG},
    {"mjpeg", AV_CODEC_ID_MJPEG},
    {"webp_pipe", AV_CODEC_ID_WEBP},
    {"gif", AV_CODEC_ID_GIF},
    {"gif_pipe", AV_CODEC_ID_GIF},
    {"bmp_pipe", AV_CODEC_ID_BMP},
    {"tiff_pipe", AV_CODEC_ID_TIFF},
});

/// Empty if libav knows none.
std::string_view format_of(std::string_view bytes) {
  constexpr std::size_t kProbedBytes = 1 << 20;
  std::string start(bytes.substr(0, kProbedBytes));
  const auto size = static_cast<int>(start.size());
  start.append(AVPROBE_PADDING_SIZE, '\0');
  const AVProbeData data{"", reinterpret_cast<unsigned char*>(start.data()), size, nullptr};
  const AVInputFormat* format = av_probe_input_format(&data, 1);
  return format == nullptr ? "" : format->name;
}

av::FramePointer decode(std::string_view bytes, AVCodecID id, const Place& place) {
  av::take_complaint();
  const AVCodec* codec = avcodec_find_decoder(id);
  if (codec == nullptr) {
    fail(place, "this system's FFmpeg has no {} decoder; save the image as a PNG",
         avcodec_get_name(id));
  }
  const av::CodecContext decoder(av::allocated(avcodec_alloc_context3(codec)));
  decoder->flags |= AV_CODEC_FLAG_BITEXACT;
  // The TIFF decoder would take every tag that it does not know for damage.
  if (id != AV_CODEC_ID_TIFF) decoder->err_recognition = AV_EF_EXPLODE;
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

Image decode_upright(std::string_view bytes, AVCodecID id, const Place& place) {
  constexpr std::size_t kSecondChunk = 30;
  if (id == AV_CODEC_ID_WEBP && bytes.find("ANIM") == kSecondChunk)
    refuse(place, "this WebP is an animation; save one frame of it");
  const av::FramePointer frame = decode(bytes, id, place);
  // Only the newest FFmpeg reads the tag in other formats, and all systems must draw alike.
  const bool tagged = id == AV_CODEC_ID_MJPEG || id == AV_CODEC_ID_WEBP;
  return upright(to_image(*frame), tagged ? orientation_of(*frame) : ExifTurn{});
}

}  // namespace

Image decode_image(const std::string& bytes, int svg_pixels, const Place& place,
                   Diagnostics& diagnostics) {
  if (is_avif(bytes)) return decode_avif(bytes, place);
  const std::string_view format = format_of(bytes);
  for (const auto& [name, id] : kDecoders) {
    if (name == format) return decode_upright(bytes, id, place);
  }
  if (format == "ico") {
    const IconEntry entry = largest_icon(bytes, place);
    return decode_upright(entry.bytes, entry.codec, place);
  }
  if (bytes.starts_with("%PDF"))
    refuse(place, "this is a PDF or an Illustrator file; export it as an SVG");
  const std::optional<std::string> unpacked = gunzipped(bytes, limits::kImageMegabytes, place);
  std::optional<Image> drawn =
      draw_svg(unpacked ? *unpacked : bytes, svg_pixels, place, diagnostics);
  if (!drawn)
    refuse(place, "this is not an SVG, PNG, JPEG, WebP, AVIF, GIF, BMP, ICO or TIFF image");
  return std::move(*drawn);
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
