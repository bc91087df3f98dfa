#include "media/icon.h"

#include <algorithm>

#include "media/demuxer.h"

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
  std::pair<int, int> most;  // Its width, and its bytes, which tell of its depth.
  constexpr int kMostEntries = 64;
  for (int i = 0;
       i < kMostEntries && context != nullptr && av_read_frame(context, packet.get()) >= 0; ++i) {
    const AVCodecParameters& entry = *context->streams[packet->stream_index]->codecpar;
    // The directory has one byte for a width, and gives none for a PNG, which is the large one.
    const std::pair size(entry.width == 0 ? 256 : entry.width, packet->size);
    if (size > most) {
      most = size;
      largest = {std::string(packet->data, packet->data + packet->size), entry.codec_id};
    }
    av_packet_unref(packet.get());
  }
  if (largest.bytes.empty())
    refuse(place, "the image is damaged or cut short: the icon has no picture");
  return largest;
}

}  // namespace letterstrings
