#include "decode/demuxer.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <bit>

namespace letterstrings {

Demuxer::Demuxer(const Source& source, const char* containers) {
  av::take_complaint();
  constexpr int kBufferBytes = 1 << 16;
  io_.reset(av::allocated(
      avio_alloc_context(static_cast<unsigned char*>(av::allocated(av_malloc(kBufferBytes))),
                         kBufferBytes, 0, source.state, source.read, nullptr, source.seek)));
  AVFormatContext* context = av::allocated(avformat_alloc_context());
  context->pb = io_.get();
  av::Options options{{"protocol_whitelist", "none"}, {"format_whitelist", containers}};
  // On failure this frees the context.
  if (avformat_open_input(&context, "", nullptr, options.address()) >= 0) context_.reset(context);
}

namespace {

int read_from(void* file, std::uint8_t* bytes, int count) {
  const ssize_t got = read(static_cast<Descriptor*>(file)->number(), bytes, count);
  if (got < 0) return AVERROR(errno);
  return got == 0 ? AVERROR_EOF : static_cast<int>(got);
}

std::int64_t seek_in(void* file, std::int64_t offset, int whence) {
  const int number = static_cast<Descriptor*>(file)->number();
  struct stat status {};
  if (whence == AVSEEK_SIZE) return fstat(number, &status) == 0 ? status.st_size : -1;
  return lseek(number, offset, whence & ~AVSEEK_FORCE);
}

int open_to_read(const std::filesystem::path& path) {
  return open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
}

Demuxer::Source source_of(Descriptor& file, const std::filesystem::path& path) {
  if (!file.is_open()) refuse({path.string()}, "cannot read: {}", system_reason(errno));
  if (!std::filesystem::is_regular_file(path))
    refuse({path.string()}, "cannot read: this is not a regular file");
  return {&file, read_from, seek_in};
}

}  // namespace

MediaFile::MediaFile(const std::filesystem::path& path, const char* containers)
    : file_(open_to_read(path)), demuxer_(source_of(file_, path), containers) {}

bool is_video(const AVStream* stream) {
  return stream->codecpar->codec_type == AVMEDIA_TYPE_VIDEO &&
         (stream->disposition & AV_DISPOSITION_ATTACHED_PIC) == 0;
}

av::CodecContext new_decoder(const AVStream& stream, const char* name, const Place& place) {
  const AVCodecID id = stream.codecpar->codec_id;
  const AVCodec* codec =
      name == nullptr ? avcodec_find_decoder(id) : avcodec_find_decoder_by_name(name);
  if (codec == nullptr) fail(place, "this system's FFmpeg has no {} decoder", avcodec_get_name(id));
  av::CodecContext decoder(av::allocated(avcodec_alloc_context3(codec)));
  av::check(avcodec_parameters_to_context(decoder.get(), stream.codecpar), "start the decoder");
  decoder->pkt_timebase = stream.time_base;
  return decoder;
}

namespace {

template <typename Tag>
void forget_unless_below(Tag& tag, Tag count, Tag unspecified) {
  if (std::bit_cast<unsigned>(tag) >= static_cast<unsigned>(count)) tag = unspecified;
}

template <typename Tagged>
void forget_tags(Tagged& tagged, AVColorSpace& matrix) {
  forget_unless_below(matrix, AVCOL_SPC_NB, AVCOL_SPC_UNSPECIFIED);
  forget_unless_below(tagged.color_range, AVCOL_RANGE_NB, AVCOL_RANGE_UNSPECIFIED);
  forget_unless_below(tagged.color_primaries, AVCOL_PRI_NB, AVCOL_PRI_UNSPECIFIED);
  forget_unless_below(tagged.color_trc, AVCOL_TRC_NB, AVCOL_TRC_UNSPECIFIED);
  forget_unless_below(tagged.chroma_location, AVCHROMA_LOC_NB, AVCHROMA_LOC_UNSPECIFIED);
}

}  // namespace

void forget_unknown_tags(AVCodecParameters& stated) { forget_tags(stated, stated.color_space); }
void forget_unknown_tags(AVFrame& frame) { forget_tags(frame, frame.colorspace); }

}  // namespace letterstrings
