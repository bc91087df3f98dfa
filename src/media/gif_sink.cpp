#include <array>
#include <cstring>

#include "media/muxer.h"
#include "media/palette.h"
#include "media/quality_tuning.h"
#include "media/sink.h"

namespace letterstrings {
namespace {

/// Fewer colours compress far better, and one ink on paper needs few.
std::vector<Color> clip_palette(const ClipSpec& spec) {
  PaletteMaker maker;
  for (const Color pixel : spec.declared_colors) maker.reserve(pixel);
  spec.sample_frames([&](const Image& image) { maker.add(image); });
  return maker.palette(spec.has_gradient ? 0 : tuning_of(spec.quality).palette_tolerance);
}

/// libav's encoder stores only what changed, given a clear entry to mark the rest with.
class GifSink final : public Sink {
 public:
  explicit GifSink(const ClipSpec& spec)
      : rate_(spec.rate),
        frames_(spec.frames),
        encoder_(av::new_encoder("gif", "GIF")),
        muxer_(spec.path, "gif"),
        palette_(clip_palette(spec)) {
    encoder_->width = spec.size.width;
    encoder_->height = spec.size.height;
    encoder_->pix_fmt = AV_PIX_FMT_PAL8;
    encoder_->time_base = {1, 100};
    av::open_encoder(*encoder_, {});
    muxer_.add_stream(*encoder_);
    muxer_.start({{"loop", "0"}, {"final_delay", std::to_string(delay(frames_.last))}});
  }

  std::unique_ptr<Packer> new_packer() override { return std::make_unique<GifPacker>(*this); }

  std::int64_t finish() override {
    muxer_.encode(*encoder_, 0, nullptr);
    return muxer_.finish();
  }

  void commit() override { muxer_.commit(); }

 private:
  /// In hundredths of a second. Each is rounded by itself, so that errors do not add up.
  [[nodiscard]] int start_of(int number) const {
    return round_to_int(100 * rate_.seconds(number - frames_.first));
  }
  [[nodiscard]] int delay(int number) const { return start_of(number + 1) - start_of(number); }

  class GifPacker final : public Packer {
   public:
    explicit GifPacker(GifSink& sink)
        : sink_(&sink), matcher_(sink.palette_), picture_(av::new_picture(*sink.encoder_)) {
      std::array<std::uint32_t, AVPALETTE_COUNT> entries{};
      entries.fill(0xff000000U);
      entries[PaletteMatcher::kClear] = 0;
      for (std::size_t i = 0; i < sink.palette_.size(); ++i) {
        entries[i] |= sink.palette_[i].r << 16 | sink.palette_[i].g << 8 | sink.palette_[i].b;
      }
      std::memcpy(picture_->data[1], entries.data(), sizeof entries);
    }

    void pack(const Frame& frame, int /*number*/) override {
      av::check(av_frame_make_writable(picture_.get()), "allocate a picture");
      for (const PixelBox& box : frame.changed) {
        for (int y = box.top; y < box.bottom; ++y) {
          std::uint8_t* indices = picture_->data[0] + std::ptrdiff_t{y} * picture_->linesize[0];
          for (int x = box.left; x < box.right; ++x)
            indices[x] = matcher_.index_of(frame.image.row(y)[x]);
        }
      }
    }

    void write(int number) override {
      picture_->pts = sink_->start_of(number);
      sink_->muxer_.encode(*sink_->encoder_, 0, picture_.get(), sink_->delay(number));
    }

   private:
    GifSink* sink_;
    PaletteMatcher matcher_;
    av::FramePointer picture_;
  };

  FrameRate rate_;
  FrameRange frames_;
  av::CodecContext encoder_;
  Muxer muxer_;
  std::vector<Color> palette_;
};

}  // namespace

std::unique_ptr<Sink> open_gif(const ClipSpec& spec) { return std::make_unique<GifSink>(spec); }

}  // namespace letterstrings
