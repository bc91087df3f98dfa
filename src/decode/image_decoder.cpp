#include "decode/image_decoder.h"

#include <turbojpeg.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <optional>
#include <span>
#include <string_view>

#include "base/limits.h"
#include "base/owned.h"
#include "codec/av.h"
#include "codec/png.h"
#include "decode/avif.h"
#include "decode/color_profile.h"
#include "decode/file_bytes.h"
#include "decode/frame_image.h"
#include "decode/inflate.h"
#include "decode/media_reader.h"
#include "decode/tiff.h"
#include "svg/svg_image.h"

namespace letterstrings {
namespace {

/// One picture of an ICO file, as a file of its own.
struct IconEntry {
  std::string bytes;
  AVCodecID codec = AV_CODEC_ID_NONE;
};

struct Memory {
  std::string_view bytes;
  std::size_t at = 0;

  static int read(void* self, std::uint8_t* into, int count) {
    auto& [bytes, at] = *static_cast<Memory*>(self);
    if (at >= bytes.size()) return AVERROR_EOF;
    const std::size_t got = bytes.copy(reinterpret_cast<char*>(into), count, at);
    at += got;
    return static_cast<int>(got);
  }
  /// libav asks only for the size, or for an offset from the start.
  static std::int64_t seek(void* self, std::int64_t offset, int whence) {
    auto& [bytes, at] = *static_cast<Memory*>(self);
    if (whence == AVSEEK_SIZE) return std::ssize(bytes);
    at = offset;
    return offset;
  }
};

IconEntry largest_icon(std::string_view bytes, const Place& place) {
  Memory memory{bytes};
  const Demuxer demuxer({&memory, Memory::read, Memory::seek}, "ico");
  AVFormatContext* context = demuxer.context();
  const av::Packet packet(av::allocated(av_packet_alloc()));
  IconEntry largest;
  std::pair<std::uint32_t, int> most;  // Its width, and its bytes, which tell of its depth.
  constexpr int kMostEntries = 64;
  for (int i = 0;
       i < kMostEntries && context != nullptr && av_read_frame(context, packet.get()) >= 0; ++i) {
    const AVCodecParameters& entry = *context->streams[packet->stream_index]->codecpar;
    const std::string_view file(reinterpret_cast<const char*>(packet->data), packet->size);
    constexpr std::size_t kPngWidth = 16;
    constexpr std::size_t kBmpWidth = 18;
    const std::pair size(entry.codec_id == AV_CODEC_ID_PNG ? big_endian_at(file, kPngWidth, 4)
                                                           : little_endian_at(file, kBmpWidth, 4),
                         packet->size);
    if (size > most) {
      most = size;
      largest = {std::string(file), entry.codec_id};
    }
    av_packet_unref(packet.get());
  }
  if (largest.bytes.empty()) refuse_damaged(place, "the icon has no picture");
  return largest;
}

/// A BMP in an icon is followed by a mask of one bit a pixel. Unless the BMP has alpha of its own,
/// this clears the pixels that the mask hides.
void apply_icon_mask(std::string_view bmp, Plane<Color>& pixels) {
  constexpr std::size_t kPixelsPlace = 10;
  constexpr std::size_t kBitsPerPixel = 28;
  const std::size_t bits = little_endian_at(bmp, kBitsPerPixel, 2);
  const auto row_bytes = [&](std::size_t depth) { return (pixels.width() * depth + 31) / 32 * 4; };
  const std::string_view rows = bytes_at(bmp, little_endian_at(bmp, kPixelsPlace, 4));
  const std::string_view colors = bytes_at(rows, 0, row_bytes(bits) * pixels.height());
  for (std::size_t alpha = 3; bits == 32 && alpha < colors.size(); alpha += 4) {
    if (colors[alpha] != 0) return;
  }
  for (int y = 0; y < pixels.height(); ++y) {
    const std::size_t row = colors.size() + row_bytes(1) * (pixels.height() - 1 - y);
    for (int x = 0; x < pixels.width(); ++x) {
      if ((big_endian_at(rows, row + x / 8, 1) & (0x80U >> x % 8)) != 0) pixels.row(y)[x] = {};
    }
  }
}

/// The decoder takes the whole file as one packet.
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
  forget_unknown_tags(*frame);
  const std::string reason = code < 0 ? av::reason(code) : "";
  // The decoder keeps a size only if it has got past its first check.
  Size size{decoder->width, decoder->height};
  Size refused;
  const bool oversize =
      std::sscanf(reason.c_str(), "Picture size %dx%d", &refused.width, &refused.height) == 2 &&
      refused.width > 0 && refused.height > 0;
  if (size.width == 0) size = refused;
  check_pixel_count(std::max(size.width, 0), std::max(size.height, 0), place);
  if (oversize) {
    refuse(place, "at {}x{}, the image is too long and thin to decode; crop it", size.width,
           size.height);
  }
  if (code == AVERROR_PATCHWELCOME ||
      (code < 0 && reason.find("unsupported coding") != std::string::npos))
    refuse(place, "the image is stored in a rare way that cannot be read; save it as a PNG");
  if (code < 0) refuse_damaged(place, reason);
  return frame;
}

StoredPicture decode_png(std::string bytes, const Place& place) {
  StoredPicture picture = take_png_tags(bytes);
  picture.pixels = pixels_of(*decode(bytes, AV_CODEC_ID_PNG, place));
  return picture;
}

StoredPicture decode_bmp(std::string_view bytes, const Place& place) {
  return {pixels_of(*decode(bytes, AV_CODEC_ID_BMP, place)), bmp_tags(bytes)};
}

StoredPicture decode_icon(std::string_view bytes, const Place& place) {
  IconEntry entry = largest_icon(bytes, place);
  if (entry.codec == AV_CODEC_ID_PNG) return decode_png(std::move(entry.bytes), place);
  StoredPicture picture = decode_bmp(entry.bytes, place);
  apply_icon_mask(entry.bytes, picture.pixels);
  return picture;
}

/// The inks of a CMYK JPEG, which libav never hands over. None for any other JPEG.
std::optional<Inks> jpeg_inks(std::string_view bytes, Size size) {
  const Owned<void> decoder(av::allocated(tjInitDecompress()), [](void* it) { tjDestroy(it); });
  const auto* data = reinterpret_cast<const unsigned char*>(bytes.data());
  Size found;
  int sampling = 0;
  int space = -1;
  // This also fails for mere warnings, and for unusual sampling, after it has set the values.
  tjDecompressHeader3(decoder.get(), data, bytes.size(), &found.width, &found.height, &sampling,
                      &space);
  if ((space != TJCS_CMYK && space != TJCS_YCCK) || found != size) return std::nullopt;
  Inks inks(size);
  auto* first = reinterpret_cast<std::uint8_t*>(inks.row(0));
  if (tjDecompress2(decoder.get(), data, bytes.size(), first, size.width, 0, size.height, TJPF_CMYK,
                    TJFLAG_ACCURATEDCT | TJFLAG_LIMITSCANS) != 0 &&
      tjGetErrorCode(decoder.get()) == TJERR_FATAL) {
    return std::nullopt;
  }
  // A JPEG stores 255 for bare paper.
  std::transform(first, reinterpret_cast<std::uint8_t*>(inks.row(size.height)), first,
                 std::bit_not<std::uint8_t>());
  return inks;
}

StoredPicture decode_jpeg(std::string_view bytes, const Place& place) {
  const av::FramePointer frame = decode(bytes, AV_CODEC_ID_MJPEG, place);
  StoredPicture picture{.pixels = pixels_of(*frame), .turn = orientation_of(*frame)};
  if (const AVFrameSideData* side =
          av_frame_get_side_data(frame.get(), AV_FRAME_DATA_ICC_PROFILE)) {
    picture.tags.profile.emplace(side->data, side->data + side->size);
    picture.inks = jpeg_inks(bytes, picture.pixels.size());
  }
  return picture;
}

/// The content of a WebP file's first chunk of that name.
std::optional<std::string_view> webp_chunk(std::string_view file, std::string_view name) {
  for (std::size_t at = 12; at < file.size();) {
    const std::size_t length = little_endian_at(file, at + 4, 4);
    if (bytes_at(file, at, 4) == name) return bytes_at(file, at + 8, length);
    at += 8 + length + length % 2;
  }
  return std::nullopt;
}

/// libav reads no animated WebP, so this wraps the chunks of one frame as a still, and lays that on
/// a clear canvas. `frame` is the content of an ANMF chunk.
Plane<Color> webp_frame(std::string_view file, std::string_view frame, const Place& place) {
  constexpr std::size_t kCanvasSize = 24;  // Width and height, each less 1, in 3 bytes.
  const auto side = [&](std::size_t at) {
    return static_cast<int>(little_endian_at(file, at, 3)) + 1;
  };
  const Size size{side(kCanvasSize), side(kCanvasSize + 3)};
  check_pixel_count(size.width, size.height, place);
  const std::string_view chunks = bytes_at(frame, 16);
  std::string still(bytes_at(file, 0, kCanvasSize));
  still[20] =
      chunks.starts_with("ALPH") ? '\x10' : '\0';  // Of the flags, only that for alpha stays.
  still.append(bytes_at(frame, 6, 6)).append(chunks);
  for (int i = 0; i < 4; ++i) still[4 + i] = static_cast<char>((still.size() - 8) >> 8 * i);
  const Plane<Color> part = pixels_of(*decode(still, AV_CODEC_ID_WEBP, place));
  const int left = 2 * static_cast<int>(little_endian_at(frame, 0, 3));
  const int top = 2 * static_cast<int>(little_endian_at(frame, 3, 3));
  if (left + part.width() > size.width || top + part.height() > size.height)
    refuse_damaged(place, "its first frame lies outside it");
  Plane<Color> canvas(size);
  for (int y = 0; y < part.height(); ++y)
    std::copy_n(part.row(y), part.width(), canvas.row(top + y) + left);
  return canvas;
}

StoredPicture decode_webp(std::string_view bytes, const Place& place) {
  const std::optional<std::string_view> frame = webp_chunk(bytes, "ANMF");
  const bool animated = frame && !frame->empty() && bytes_at(bytes, 12, 4) == "VP8X";
  return {.pixels = animated ? webp_frame(bytes, *frame, place)
                             : pixels_of(*decode(bytes, AV_CODEC_ID_WEBP, place)),
          .tags = {.profile = std::optional<std::string>(webp_chunk(bytes, "ICCP"))},
          .turn = orientation_in(webp_chunk(bytes, "EXIF").value_or(""))};
}

/// None if the file is in none of these formats. Only its first bytes tell, since more may follow
/// the picture, as a video does in a phone's motion photo.
std::optional<StoredPicture> decode_by_signature(std::string_view bytes, const Place& place) {
  using std::string_view_literals::operator""sv;
  const auto begins = [&](auto... signatures) { return (bytes.starts_with(signatures) || ...); };
  const auto pixels = [&](AVCodecID id) { return pixels_of(*decode(bytes, id, place)); };
  if (is_avif(bytes)) return decode_avif(bytes, place);
  if (begins("\x89PNG")) return decode_png(std::string(bytes), place);
  if (begins("\xff\xd8\xff")) return decode_jpeg(bytes, place);
  if (begins("RIFF") && bytes_at(bytes, 8, 4) == "WEBP") return decode_webp(bytes, place);
  if (begins("GIF87a", "GIF89a")) return StoredPicture{pixels(AV_CODEC_ID_GIF), gif_tags(bytes)};
  // The length of a BMP's header is under 256, which sets it apart from text.
  if (begins("BM") && little_endian_at(bytes, kBmpFileHeaderBytes, 4) < 256)
    return decode_bmp(bytes, place);
  if (begins("\0\0\1\0"sv) && bytes_at(bytes, 4, 4) != "ftyp") return decode_icon(bytes, place);
  if (begins("II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv))
    return decode_tiff(
        bytes, [&] { return pixels(AV_CODEC_ID_TIFF); }, place);
  return std::nullopt;
}

/// For a picture inside an SVG. Whatever we cannot decode is left to librsvg.
std::optional<std::string> as_srgb_png(const std::string& bytes, const Place& place,
                                       Diagnostics& diagnostics) {
  try {
    std::optional<StoredPicture> found = decode_by_signature(bytes, place);
    if (!found) return std::nullopt;
    // Every system's librsvg draws an upright PNG or JPEG, which is right unless its colours
    // change.
    std::optional<Image> as_stored;
    if (found->turn.is_upright() &&
        (bytes.starts_with("\x89PNG") || bytes.starts_with("\xff\xd8"))) {
      const auto& [codes, profile, gamma] = found->tags;
      if (!codes && !profile && !gamma) return std::nullopt;
      as_stored = in_srgb({found->pixels}, place, diagnostics);
    }
    Frame frame{in_srgb(std::move(*found), place, diagnostics)};
    if (as_stored &&
        std::equal(as_stored->row(0), as_stored->row(as_stored->height()), frame.image.row(0)))
      return std::nullopt;
    frame.changed = {frame.image.box()};
    return PngEncoder(frame.image.size(), /*has_alpha=*/true).encode(frame);
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace

Image decode_image(const std::string& bytes, int svg_pixels, const Place& place,
                   Diagnostics& diagnostics) {
  if (std::optional<StoredPicture> found = decode_by_signature(bytes, place))
    return in_srgb(std::move(*found), place, diagnostics);
  if (is_heif(bytes)) {
    refuse(place,
           "this is a HEIC (HEIF) picture, which cannot be read; convert it with `heif-convert "
           "in.heic out.png`, or on macOS with `sips -s format png in.heic --out out.png`");
  }
  if (bytes.starts_with("%PDF"))
    refuse(place, "this is a PDF or an Illustrator file; export it as an SVG");
  const auto [unpacked, is_too_large] = inflated(bytes, Wrapping::kGzip, limits::kImageMegabytes);
  if (is_too_large)
    refuse(place, "unpacked, this is over the limit of {} MB", limits::kImageMegabytes);
  const ToSrgb to_srgb = [&](const std::string& bitmap, const Place& where) {
    return as_srgb_png(bitmap, where, diagnostics);
  };
  std::optional<Image> drawn =
      draw_svg(unpacked ? *unpacked : bytes, svg_pixels, to_srgb, place, diagnostics);
  if (!drawn)
    refuse(place, "this is not an SVG, PNG, JPEG, WebP, AVIF, GIF, BMP, ICO or TIFF image");
  return std::move(*drawn);
}

Image shrunk_if_huge(Image image, int pixels) {
  constexpr double kOrdinaryArea = 4096.0 * 4096;
  constexpr int kNoiseLevels = 16;
  const double area = double(image.width()) * image.height();
  if (area <= kOrdinaryArea) return image;
  const Color margin = image.row(0)[0];
  const auto stands_out = [&](Color c) {
    return std::max({std::abs(c.r - margin.r), std::abs(c.g - margin.g), std::abs(c.b - margin.b),
                     std::abs(c.a - margin.a)}) > kNoiseLevels;
  };
  Rect content;
  for (int y = 0; y < image.height(); ++y) {
    const std::span<const Color> row(image.row(y), image.width());
    const auto first = std::ranges::find_if(row, stands_out);
    if (first == row.end()) continue;
    const auto end = std::find_if(row.rbegin(), row.rend(), stands_out).base();
    content.include({double(first - row.begin()), double(y)});
    content.include({double(end - row.begin()), y + 1.0});
  }
  const double longest = content.empty() ? std::max(image.width(), image.height())
                                         : std::max(content.width(), content.height());
  const double scale = std::min(std::sqrt(kOrdinaryArea / area), pixels / longest);
  const auto scaled = [&](int side) { return std::max(1, round_to_int(side * scale)); };
  return resized(image, image.box(), {scaled(image.width()), scaled(image.height())});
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
  Image image = pixels_of(*latest);
  std::transform(image.row(0), image.row(image.height()), image.row(0), premultiplied);
  return image;
}

}  // namespace letterstrings
