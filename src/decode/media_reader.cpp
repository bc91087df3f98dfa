#include "decode/media_reader.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <cmath>
#include <span>

extern "C" {
#include <libavutil/avstring.h>
}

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

/// An album's cover is not video.
bool is_video(const AVStream* stream) {
  return stream->codecpar->codec_type == AVMEDIA_TYPE_VIDEO &&
         (stream->disposition & AV_DISPOSITION_ATTACHED_PIC) == 0;
}

/// Whether libav knows a packet's exact time after a seek. In an MP3, a bare AAC stream or a
/// compressed WAV, it could only guess from the bit rate.
bool seeks_exactly(const AVFormatContext& context, AVCodecID codec) {
  return av_match_list(context.iformat->name, "mov,matroska,ogg,flac", ',') != 0 ||
         av_get_exact_bits_per_sample(codec) >= 8;
}

}  // namespace

MediaReader::MediaReader(const std::filesystem::path& path, AVMediaType type,
                         const char* containers, std::string_view expected)
    : place_{path.string()},
      file_(open_to_read(path)),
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

MediaReader::Landing MediaReader::leap(double seconds) {
  AVFormatContext* context = demuxer_.context();
  const double tick = av_q2d(context->streams[stream_]->time_base);
  const double frame_seconds = seconds_of(*frame_);
  const bool seeks = frame_->pts != AV_NOPTS_VALUE && seeks_exactly(*context, decoder_->codec_id);
  const double left_at = seeks ? static_cast<double>(frame_->pts) * tick + frame_seconds : 0;
  const auto passed_at = [&](std::int64_t pts, double counted) {
    return seeks && pts != AV_NOPTS_VALUE ? static_cast<double>(pts) * tick - left_at : counted;
  };
  if (seeks) {
    // Matroska indexes only its video, if it has any, and -1 lets libav choose that stream. If the
    // seek fails or lands early, the loop below covers the rest of the way.
    const bool by_video = av_match_list(context->iformat->name, "matroska", ',') != 0;
    av_seek_frame(context, by_video ? -1 : stream_,
                  std::llround((left_at + seconds) / (by_video ? 1.0 / AV_TIME_BASE : tick)),
                  AVSEEK_FLAG_BACKWARD);
  }
  double passed = 0;
  // A packet may hold several frames, and those that are left of the last one count too.
  while (avcodec_receive_frame(decoder_.get(), frame_.get()) >= 0) passed += seconds_of(*frame_);
  avcodec_flush_buffers(decoder_.get());
  for (; av_read_frame(context, packet_.get()) >= 0; av_packet_unref(packet_.get())) {
    if (packet_->stream_index != stream_) continue;
    passed = passed_at(packet_->pts, passed);
    const double lasts =
        packet_->duration > 0 ? static_cast<double>(packet_->duration) * tick : frame_seconds;
    if (passed + lasts > seconds && avcodec_send_packet(decoder_.get(), packet_.get()) >= 0) break;
    passed += lasts;
  }
  av_packet_unref(packet_.get());
  av::take_complaint();
  AVFrame* frame = next();
  return {frame, frame != nullptr ? passed_at(frame->pts, passed) : passed};
}

std::optional<double> MediaReader::time_of(const AVFrame& frame) const {
  const AVFormatContext& context = *demuxer_.context();
  if (frame.pts == AV_NOPTS_VALUE ||
      av_match_list(context.iformat->name, "mov,matroska,ogg", ',') == 0)
    return std::nullopt;
  return static_cast<double>(frame.pts) * av_q2d(context.streams[stream_]->time_base);
}

std::optional<double> MediaReader::video_start() const {
  const AVFormatContext& known = *demuxer_.context();
  if (std::ranges::none_of(std::span(known.streams, known.nb_streams), is_video))
    return std::nullopt;
  Descriptor file(open_to_read(place_.source));
  const Demuxer demuxer(source_of(file, place_.source), known.iformat->name);
  AVFormatContext* context = demuxer.context();
  const av::Packet packet(av::allocated(av_packet_alloc()));
  std::optional<double> start;
  constexpr int kMostReorderedFrames = 16;  // Frames are not stored in the order that they show in.
  for (int seen = 0; seen < kMostReorderedFrames && context != nullptr &&
                     av_read_frame(context, packet.get()) >= 0;
       av_packet_unref(packet.get())) {
    const AVStream* stream = context->streams[packet->stream_index];
    if (!is_video(stream) || (packet->flags & AV_PKT_FLAG_DISCARD) != 0) continue;
    ++seen;
    if (packet->pts == AV_NOPTS_VALUE) continue;
    const double time = static_cast<double>(packet->pts) * av_q2d(stream->time_base);
    start = std::min(start.value_or(time), time);
  }
  av::take_complaint();
  return start;
}

}  // namespace letterstrings
