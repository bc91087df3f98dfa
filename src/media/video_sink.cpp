#include "media/video_sink.h"

#include "media/muxer.h"
#include "media/soundtrack.h"
#include "media/yuv.h"

namespace letterstrings {
namespace {

/// An encoder's bytes depend on its thread count, so that never follows the machine or --jobs.
constexpr int kEncoderThreads = 4;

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

    void pack(const Frame& frame, int /*number*/) override {
      av::check(av_frame_make_writable(picture_.get()), "allocate a picture");
      YuvPlanes planes{.dither = sink_->spec_.has_gradient};
      std::copy_n(&picture_->data[0], 4, planes.data.begin());
      std::copy_n(&picture_->linesize[0], 4, planes.stride.begin());
      for (const PixelBox& box : frame.changed) {
        if (picture_->format == AV_PIX_FMT_YUV420P) {
          to_yuv420(frame.image, box, planes);
        } else if (picture_->format == AV_PIX_FMT_YUVA420P) {
          to_yuva420(frame.image, box, sink_->spec_.matte, planes);
        } else {
          to_yuva444_10bit(frame.image, box, sink_->spec_.matte, planes);
        }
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

}  // namespace

std::unique_ptr<Sink> open_video(const ClipSpec& spec, VideoProfile profile) {
  return std::make_unique<VideoSink>(spec, std::move(profile));
}

}  // namespace letterstrings
