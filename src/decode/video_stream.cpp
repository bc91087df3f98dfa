#include "decode/video_stream.h"

#include <algorithm>
#include <array>
#include <span>

#include "base/limits.h"

namespace letterstrings {
namespace {

constexpr std::int64_t kMostVideoPixels = limits::kVideoMegapixels * std::int64_t{1'000'000};

/// The release archive's FFmpeg decodes only these, so every build refuses the others too.
constexpr std::array kVideoCodecs = {AV_CODEC_ID_H264, AV_CODEC_ID_HEVC, AV_CODEC_ID_VP8,
                                     AV_CODEC_ID_VP9,  AV_CODEC_ID_AV1,  AV_CODEC_ID_PRORES,
                                     AV_CODEC_ID_GIF};

/// Null for libav's usual one. Its own decoders of VP8 and VP9 are the faster, but drop alpha.
const char* decoder_name(const AVStream& stream) {
  if (av_dict_get(stream.metadata, "alpha_mode", nullptr, 0) == nullptr) return nullptr;
  const AVCodecID id = stream.codecpar->codec_id;
  return id == AV_CODEC_ID_VP8 ? "libvpx" : id == AV_CODEC_ID_VP9 ? "libvpx-vp9" : nullptr;
}

}  // namespace

void check_video_size(Size size, const Place& place) {
  if (std::int64_t{size.width} * size.height <= kMostVideoPixels) return;
  refuse(place, "at {}x{}, the video is over the limit of {} megapixels; scale it down", size.width,
         size.height, limits::kVideoMegapixels);
}

VideoStream::VideoStream(const std::filesystem::path& path)
    : place_{path.string()},
      file_(path, "mov,matroska,gif"),
      packet_(av::allocated(av_packet_alloc())) {
  if (file_.context() == nullptr) {
    refuse(place_, "the video is cut short, or its recording was never finished: {}",
           av::reason(AVERROR_INVALIDDATA));
  }
  const std::span streams(context().streams, context().nb_streams);
  const auto found = std::ranges::find_if(streams, is_video);
  if (found == streams.end()) refuse(place_, "the file has no video in it");
  stream_ = *found;
  forget_unknown_tags(*stream_->codecpar);
  for (AVStream* other : streams)
    other->discard = other == stream_ ? AVDISCARD_DEFAULT : AVDISCARD_ALL;
  if (const AVCodecID id = stream_->codecpar->codec_id; std::ranges::count(kVideoCodecs, id) == 0) {
    refuse(place_,
           "the video's codec is {}, and only H.264, HEVC, VP8, VP9, AV1 and ProRes can be played; "
           "convert it with `ffmpeg -i IN out.mp4`",
           id == AV_CODEC_ID_NONE ? "unknown" : avcodec_get_name(id));
  }
}

void VideoStream::seek(std::int64_t timestamp) {
  // After a failure it reads on from the start, which is only slower.
  av_seek_frame(&context(), stream_->index, timestamp, AVSEEK_FLAG_BACKWARD);
}

void VideoStream::open_decoder(int threads) {
  decoder_ = new_decoder(*stream_, decoder_name(*stream_), place_);
  decoder_->thread_count = threads;
  decoder_->flags |= AV_CODEC_FLAG_BITEXACT | AV_CODEC_FLAG_UNALIGNED;
  // What a decoder makes up in place of a damaged part depends on where it started.
  decoder_->err_recognition = AV_EF_EXPLODE;
  decoder_->max_pixels = kMostVideoPixels + kMostVideoPixels / 20;  // libav counts its padding too.
  // Otherwise it guesses how far frames are out of order, and drops one when it has guessed wrong.
  if (decoder_->codec_id == AV_CODEC_ID_H264)
    decoder_->strict_std_compliance = FF_COMPLIANCE_STRICT;
  if (const int code = avcodec_open2(decoder_.get(), nullptr, nullptr); code < 0)
    refuse(place_, "the video is damaged: {}", av::reason(code));
}

/// The container can say more than some codecs can, so its word comes first.
void VideoStream::settle_tags(AVFrame& frame) const {
  forget_unknown_tags(frame);
  const AVCodecParameters& stated = *stream_->codecpar;
  if (stated.color_space != AVCOL_SPC_UNSPECIFIED) frame.colorspace = stated.color_space;
  if (stated.color_range != AVCOL_RANGE_UNSPECIFIED) frame.color_range = stated.color_range;
  if (stated.color_primaries != AVCOL_PRI_UNSPECIFIED)
    frame.color_primaries = stated.color_primaries;
  if (stated.color_trc != AVCOL_TRC_UNSPECIFIED) frame.color_trc = stated.color_trc;
  // Screen recorders put NTSC's primaries on sRGB pixels, so Chromium ignores them, and so do we.
  if (frame.color_primaries == AVCOL_PRI_SMPTE170M) frame.color_primaries = AVCOL_PRI_BT709;
  constexpr int kLeastHdRows = 720;
  if (frame.colorspace == AVCOL_SPC_UNSPECIFIED)
    frame.colorspace = frame.height < kLeastHdRows ? AVCOL_SPC_SMPTE170M : AVCOL_SPC_BT709;
  frame.sample_aspect_ratio = av_guess_sample_aspect_ratio(&context(), stream_, &frame);
  frame.pts = frame.best_effort_timestamp;
}

SharedFrame VideoStream::next(int threads) {
  if (!decoder_) open_decoder(threads);
  av::take_complaint();
  av::FramePointer frame(av::allocated(av_frame_alloc()));
  int code = 0;
  while ((code = avcodec_receive_frame(decoder_.get(), frame.get())) == AVERROR(EAGAIN)) {
    // A file that is cut short has been refused already, unless it may end anywhere.
    if (av_read_frame(&context(), packet_.get()) < 0 ||
        (packet_->flags & AV_PKT_FLAG_CORRUPT) != 0) {
      code = avcodec_send_packet(decoder_.get(), nullptr);
    } else if (packet_->stream_index == stream_->index && packet_->size > 0) {
      code = avcodec_send_packet(decoder_.get(), packet_.get());
    }
    av_packet_unref(packet_.get());
    if (code < 0 && code != AVERROR(EAGAIN)) break;
  }
  if (code == AVERROR_EOF) return nullptr;
  if (code < 0) refuse(place_, "the video is damaged: {}", av::reason(code));
  settle_tags(*frame);
  if (frame->color_trc == AVCOL_TRC_SMPTE2084 || frame->color_trc == AVCOL_TRC_ARIB_STD_B67)
    refuse(place_,
           "the video is HDR, whose white would turn grey here; record or export it as SDR");
  return frame;
}

}  // namespace letterstrings
