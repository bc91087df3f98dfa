#include "media/icon.h"

#include <algorithm>

#include "media/demuxer.h"
#include "media/file_bytes.h"

namespace letterstrings {
namespace {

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

}  // namespace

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

}  // namespace letterstrings
