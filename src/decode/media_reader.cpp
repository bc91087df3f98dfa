#include "decode/media_reader.h"

#include <algorithm>
#include <cmath>
#include <span>

extern "C" {
#include <libavutil/avstring.h>
}

namespace letterstrings {

namespace {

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
      file_(path, containers),
      packet_(av::allocated(av_packet_alloc())),
      frame_(av::allocated(av_frame_alloc())) {
  const AVFormatContext* context = file_.context();
  if (context == nullptr) refuse(place_, "this is not {}", expected);

  for (int i = static_cast<int>(context->nb_streams) - 1; i >= 0; --i) {
    if (context->streams[i]->codecpar->codec_type == type) stream_ = i;
  }
  if (stream_ < 0) refuse(place_, "the file has no {} in it", av_get_media_type_string(type));
  const AVStream& stream = *context->streams[stream_];
  // FFmpeg's own VP9 decoder drops the alpha plane.
  decoder_ = new_decoder(
      stream, stream.codecpar->codec_id == AV_CODEC_ID_VP9 ? "libvpx-vp9" : nullptr, place_);
  if (const int code = avcodec_open2(decoder_.get(), nullptr, nullptr); code < 0) {
    refuse(place_, "the file is damaged: {}", av::reason(code));
  }
}

AVFrame* MediaReader::next() {
  int code = 0;
  while ((code = avcodec_receive_frame(decoder_.get(), frame_.get())) == AVERROR(EAGAIN)) {
    code = av_read_frame(file_.context(), packet_.get());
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
    if (code == AVERROR_EOF || !(stray || has_no_more(*file_.context(), stream_, *packet_))) break;
    av::take_complaint();
  }
  if (code == AVERROR_EOF) return nullptr;
  if (code < 0) refuse(place_, "the file is damaged: {}", av::reason(code));
  return frame_.get();
}

MediaReader::Landing MediaReader::leap(double seconds) {
  AVFormatContext* context = file_.context();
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
  const AVFormatContext& context = *file_.context();
  if (frame.pts == AV_NOPTS_VALUE ||
      av_match_list(context.iformat->name, "mov,matroska,ogg", ',') == 0)
    return std::nullopt;
  return static_cast<double>(frame.pts) * av_q2d(context.streams[stream_]->time_base);
}

std::optional<double> MediaReader::video_start() const {
  const AVFormatContext& known = *file_.context();
  if (std::ranges::none_of(std::span(known.streams, known.nb_streams), is_video))
    return std::nullopt;
  const MediaFile file(place_.source, known.iformat->name);
  AVFormatContext* context = file.context();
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
