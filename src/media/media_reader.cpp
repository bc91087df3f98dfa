#include "media/media_reader.h"

#include <fcntl.h>
#include <sys/stat.h>

namespace letterstrings {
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

Demuxer::Source source_of(Descriptor& file, const std::filesystem::path& path) {
  if (!file.is_open()) refuse({path.string()}, "cannot read: {}", system_reason(errno));
  if (!std::filesystem::is_regular_file(path))
    refuse({path.string()}, "cannot read: this is not a regular file");
  return {&file, read_from, seek_in};
}

/// Reads on, into `scratch`, to find out.
bool has_no_more(AVFormatContext& context, int stream, AVPacket& scratch) {
  int code = 0;
  while ((code = av_read_frame(&context, &scratch)) >= 0) {
    const bool more = scratch.stream_index == stream;
    av_packet_unref(&scratch);
    if (more) return false;
  }
  return code == AVERROR_EOF;
}

}  // namespace

MediaReader::MediaReader(const std::filesystem::path& path, AVMediaType type,
                         const char* containers, std::string_view expected)
    : place_{path.string()},
      file_(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)),
      demuxer_(source_of(file_, path), containers),
      packet_(av::allocated(av_packet_alloc())),
      frame_(av::allocated(av_frame_alloc())) {
  const AVFormatContext* context = demuxer_.context();
  if (context == nullptr) refuse(place_, "this is not {}", expected);

  for (int i = static_cast<int>(context->nb_streams) - 1; i >= 0; --i) {
    if (context->streams[i]->codecpar->codec_type == type) stream_ = i;
  }
  if (stream_ < 0) refuse(place_, "the file has no {} in it", av_get_media_type_string(type));
  const AVCodecParameters* parameters = context->streams[stream_]->codecpar;
  // FFmpeg's own VP9 decoder drops the alpha plane.
  const AVCodec* codec = parameters->codec_id == AV_CODEC_ID_VP9
                             ? avcodec_find_decoder_by_name("libvpx-vp9")
                             : avcodec_find_decoder(parameters->codec_id);
  if (codec == nullptr) {
    fail(place_, "this system's FFmpeg has no {} decoder", avcodec_get_name(parameters->codec_id));
  }
  decoder_.reset(av::allocated(avcodec_alloc_context3(codec)));
  av::check(avcodec_parameters_to_context(decoder_.get(), parameters), "start the decoder");
  decoder_->pkt_timebase = context->streams[stream_]->time_base;
  if (const int code = avcodec_open2(decoder_.get(), codec, nullptr); code < 0) {
    refuse(place_, "the file is damaged: {}", av::reason(code));
  }
}

AVFrame* MediaReader::next() {
  int code = 0;
  while ((code = avcodec_receive_frame(decoder_.get(), frame_.get())) == AVERROR(EAGAIN)) {
    code = av_read_frame(demuxer_.context(), packet_.get());
    if (code == AVERROR_EOF) {
      code = avcodec_send_packet(decoder_.get(), nullptr);
    } else if (code >= 0 && packet_->stream_index == stream_) {
      code = avcodec_send_packet(decoder_.get(), packet_.get());
    }
    av_packet_unref(packet_.get());
    if (code >= 0) continue;
    // Real MP3 files often have a stray tag, and any file may end in a cut frame. Players pass over
    // both.
    const bool stray = code == AVERROR_INVALIDDATA && decoder_->codec_id == AV_CODEC_ID_MP3;
    if (code == AVERROR_EOF || !(stray || has_no_more(*demuxer_.context(), stream_, *packet_)))
      break;
    av::take_complaint();
  }
  if (code == AVERROR_EOF) return nullptr;
  if (code < 0) refuse(place_, "the file is damaged: {}", av::reason(code));
  return frame_.get();
}

}  // namespace letterstrings
