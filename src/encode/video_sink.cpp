// Writes MP4, WebM and MOV through one sink. A `VideoProfile` holds what differs between them.

#include <fmt/format.h>

#include "encode/h264_level.h"
#include "encode/muxer.h"
#include "encode/quality_tuning.h"
#include "encode/sink.h"
#include "encode/yuv.h"

namespace letterstrings {
namespace {

/// What sets one video format apart from another.
struct VideoProfile {
  const char* container = nullptr;
  const char* encoder = nullptr;
  const char* codec_title = nullptr;  ///< For the message if the encoder is missing.
  AVPixelFormat pixels = AV_PIX_FMT_YUV420P;
  av::Options encoder_options;
  av::Options file_options;
  av::Options pipe_options;  ///< In place of `file_options` where the output cannot seek.
  const char* sound_encoder = nullptr;
  std::unique_ptr<StreamEditor> editor;  ///< Null for none.
};

/// An encoder's bytes depend on its thread count, so that never follows the machine or --jobs.
/// With fewer, cores idle while a frame waits for the one before; each takes 15 MB for a Reel.
constexpr int kEncoderThreads = 5;

av::CodecContext new_video_encoder(const ClipSpec& spec, const VideoProfile& profile) {
  av::CodecContext encoder = av::new_encoder(profile.encoder, profile.codec_title);
  encoder->width = spec.size.width;
  encoder->height = spec.size.height;
  encoder->pix_fmt = profile.pixels;
  encoder->framerate = {spec.rate.numerator, spec.rate.denominator};
  encoder->time_base = av_inv_q(encoder->framerate);
  encoder->sample_aspect_ratio = {1, 1};
  encoder->color_range = AVCOL_RANGE_MPEG;
  encoder->colorspace = AVCOL_SPC_BT709;
  encoder->color_primaries = AVCOL_PRI_BT709;
  // The pixels are sRGB. Tagged with BT.709's curve, Apple's players would show them lighter.
  encoder->color_trc = AVCOL_TRC_IEC61966_2_1;
  encoder->thread_count = kEncoderThreads;
  return encoder;
}

class VideoSink final : public Sink {
 public:
  VideoSink(const ClipSpec& spec, VideoProfile profile)
      : spec_(spec),
        encoder_(new_video_encoder(spec, profile)),
        sound_(spec.sound ? std::make_unique<Soundtrack>(*spec.sound, spec, profile.sound_encoder)
                          : nullptr),
        editor_(std::move(profile.editor)),
        muxer_(spec.path, profile.container) {
    av::open_encoder(*encoder_, std::move(profile.encoder_options));
    stream_ = muxer_.add_stream(*encoder_, editor_.get());
    if (sound_) sound_->add_to(muxer_);
    muxer_.start(std::move(muxer_.seekable() ? profile.file_options : profile.pipe_options));
  }

  std::unique_ptr<Packer> new_packer() override { return std::make_unique<VideoPacker>(*this); }

  std::int64_t finish() override {
    muxer_.encode(*encoder_, stream_, nullptr);
    if (sound_) sound_->finish(muxer_);
    return muxer_.finish();
  }

  void diagnose(Diagnostics& diagnostics) const override {
    if (editor_) editor_->diagnose(diagnostics);
  }

  void commit() override { muxer_.commit(); }

 private:
  class VideoPacker final : public Packer {
   public:
    explicit VideoPacker(VideoSink& sink)
        : sink_(&sink), picture_(av::new_picture(*sink.encoder_)) {}

    void update(const Image& image, const PixelBox& part) override {
      av::check(av_frame_make_writable(picture_.get()), "allocate a picture");
      YuvPlanes planes{.dither = sink_->spec_.has_gradient};
      std::copy_n(&picture_->data[0], 4, planes.data.begin());
      std::copy_n(&picture_->linesize[0], 4, planes.stride.begin());
      if (picture_->format == AV_PIX_FMT_YUV420P) {
        to_yuv420(image, part, planes);
      } else if (picture_->format == AV_PIX_FMT_YUVA420P) {
        to_yuva420(image, part, sink_->spec_.matte, planes);
      } else {
        to_yuva444_10bit(image, part, sink_->spec_.matte, planes);
      }
    }

    void write(int number) override {
      const ClipSpec& spec = sink_->spec_;
      picture_->pts = number - spec.frames.first;
      sink_->muxer_.encode(*sink_->encoder_, sink_->stream_, picture_.get());
      if (sink_->sound_)
        sink_->sound_->write_until(spec.rate.seconds(picture_->pts), sink_->muxer_);
    }

   private:
    VideoSink* sink_;
    av::FramePointer picture_;
  };

  ClipSpec spec_;
  av::CodecContext encoder_;
  std::unique_ptr<Soundtrack> sound_;
  std::unique_ptr<StreamEditor> editor_;
  Muxer muxer_;
  int stream_ = 0;
};

std::unique_ptr<Sink> open_video(const ClipSpec& spec, VideoProfile profile) {
  return std::make_unique<VideoSink>(spec, std::move(profile));
}

/// docs/performance.md has the measurements behind these. The quantiser is constant, since adaptive
/// ones starve letters' edges to spend on empty paper.
X264Tuning x264_tuning(const ClipSpec& spec) {
  if (!spec.has_gradient || spec.quality == Quality::kDraft) {
    X264Tuning tuning = tuning_of(spec.quality).x264;
    // Letters on a flat colour have no blocks to smooth, and the filter takes a sixth of the time.
    if (spec.quality == Quality::kGood && !spec.has_artwork) tuning.params += ":no-deblock=1";
    return tuning;
  }
  // A gradient bands unless its dither survives. Keyframes are all but lossless, and the frames
  // after them copy that; only a very fine quantiser restores it where something has passed.
  if (spec.is_sparse || spec.quality == Quality::kBest) {
    return {"superfast", 6,
            ":ipratio=1.7:pbratio=2:deadzone-inter=0:deadzone-intra=0:dct-decimate=0"};
  }
  // With B-frames there are fewer generations of P-frames, in which passing letters leave streaks.
  // More than one in a row is slower, and no smaller. An ipratio of 10 is the most that x264 takes,
  // and makes a keyframe's quantiser 6 log2(10) = 20 steps finer. For its bytes, a narrow dead
  // zone sharpens letters more than a finer quantiser does. Cards rest, so they can afford both.
  return {"superfast", spec.has_cards ? 27 : 28,
          ":bframes=1:psy=0:deadzone-inter=6:ipratio=10:pbratio=1.5:chroma-qp-offset=-2"};
}

/// Generous: a cloth that moves over a gradient takes about one bit a pixel at the finest
/// quantiser.
double likely_bits_per_pixel(const ClipSpec& spec) {
  return x264_tuning(spec).quantiser < 10 ? 2 : 0.5;
}

av::Options x264_options(const ClipSpec& spec) {
  constexpr int kCoarsest = 51;
  const X264Tuning tuning = x264_tuning(spec);
  // The same bytes on any processor, with any number of cores.
  std::string params = "cpu-independent=1:lookahead-threads=1:sliced-threads=0:chromaloc=1";
  // There are no cuts or fades to look for, so the pattern of frames is fixed.
  params += ":scenecut=0:weightp=0:b-adapt=0:sync-lookahead=0:bframes=3";
  params += tuning.params;
  // With no search between pixels, x264 need not interpolate its frames. A letter that wobbles is
  // found instead in an earlier frame that had it in the same place.
  if (spec.only_sways && spec.quality == Quality::kGood)
    params += spec.has_artwork ? ":subme=0" : ":subme=0:ref=3";

  return {{"preset", tuning.preset},
          {"profile", "high"},
          {"qp", std::to_string(std::min(tuning.quantiser + spec.squeeze, kCoarsest))},
          {"x264-params", params}};
}

/// 4:4:4 and alpha need version 1 of the bitstream. FFmpeg 5.1 writes 0, and a decoder that takes
/// it at its word drops the alpha.
class ProResVersionEditor final : public StreamEditor {
 public:
  void edit_packet(AVPacket& packet) override {
    constexpr int kVersionByte = 11;
    av::check(av_packet_make_writable(&packet), "allocate a packet");
    if (packet.size > kVersionByte && packet.data[kVersionByte] == 0) packet.data[kVersionByte] = 1;
  }
};

}  // namespace

std::unique_ptr<Sink> open_mp4(const ClipSpec& spec) {
  // In this timescale the duration is exact. Sites ask for no edit list; with negative offsets, the
  // first frame is still at time 0.
  const std::string timescale = std::to_string(spec.rate.numerator);
  return open_video(spec,
                    {.container = "mp4",
                     .encoder = "libx264",
                     .codec_title = "H.264",
                     .encoder_options = x264_options(spec),
                     .file_options = {{"movflags", "faststart+negative_cts_offsets+write_colr"},
                                      {"use_editlist", "0"},
                                      {"movie_timescale", timescale}},
                     .pipe_options = {{"movflags", "frag_keyframe+delay_moov+default_base_moof"}},
                     .sound_encoder = "aac",
                     .editor = new_h264_level_editor(spec, likely_bits_per_pixel(spec))});
}

std::unique_ptr<Sink> open_webm(const ClipSpec& spec) {
  constexpr int kCoarsest = 63;
  const Vp9Tuning& tuning = tuning_of(spec.quality).vp9;
  const int crf = spec.has_gradient ? tuning.crf - 10 : tuning.crf;
  return open_video(
      spec,
      {.container = "webm",
       .encoder = "libvpx-vp9",
       .codec_title = "VP9",
       .pixels = spec.has_alpha ? AV_PIX_FMT_YUVA420P : AV_PIX_FMT_YUV420P,
       .encoder_options = {{"b", "0"},
                           {"crf", std::to_string(std::min(crf + 3 * spec.squeeze / 2, kCoarsest))},
                           {"deadline", tuning.deadline},
                           {"cpu-used", tuning.cpu_used},
                           {"lag-in-frames", "0"},
                           {"g", "240"}},
       .sound_encoder = "libopus"});
}

std::unique_ptr<Sink> open_mov(const ClipSpec& spec) {
  const int quantiser = tuning_of(spec.quality).prores_quantiser;
  return open_video(
      spec, {.container = "mov",
             .encoder = "prores_ks",
             .codec_title = "ProRes",
             .pixels = AV_PIX_FMT_YUVA444P10LE,
             // A fixed quantiser spares the encoder its search for one, which is most of its time.
             .encoder_options = {{"profile", "4444"},
                                 {"flags", "+qscale"},
                                 {"global_quality", std::to_string(FF_QP2LAMBDA * quantiser)},
                                 {"alpha_bits", spec.has_alpha ? "8" : "0"}},
             .file_options = {{"movflags", "faststart+write_colr"},
                              {"use_editlist", "0"},
                              {"movie_timescale", std::to_string(spec.rate.numerator)}},
             // Every frame is a keyframe, and so a fragment.
             .pipe_options = {{"movflags", "frag_keyframe+delay_moov+default_base_moof"}},
             .sound_encoder = "pcm_s16le",
             .editor = std::make_unique<ProResVersionEditor>()});
}

}  // namespace letterstrings
