#include "decode/sound_source.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "decode/media_reader.h"

extern "C" {
#include <libswresample/swresample.h>
}

namespace letterstrings {

struct SoundSource::State {
  explicit State(const std::filesystem::path& file)
      : reader(file, AVMEDIA_TYPE_AUDIO, "wav,w64,aiff,caf,mp3,aac,ogg,flac,mov,matroska",
               "a WAV, AIFF, MP3, AAC, Opus or FLAC file") {
    // For floats, libav would add up the channels of a downmix with no regard for full scale.
    av::check(av_opt_set_double(resampler.get(), "rematrix_maxval", 1, 0), "set up the downmix");
  }

  /// Sets `silence` to what comes before a frame that has just been read.
  void wait_for(const AVFrame& frame) {
    // Timestamps are rounded, and a recorder's waver, so a small lag is no gap.
    constexpr double kLeastLateStartSeconds = 0.002;
    constexpr double kLeastGapSeconds = 0.05;
    constexpr double kLongestGapSeconds = 1e9;
    if (const std::optional<double> due = reader.time_of(frame)) {
      const double least = clock ? kLeastGapSeconds : kLeastLateStartSeconds;
      if (!clock) start = reader.video_start().value_or(*due);
      // No silence is owed for the time before the video's first picture.
      const double earliest = std::min(*due, start);
      clock = std::max(clock.value_or(earliest), earliest);
      if (*due - *clock >= least) {
        silence = std::llround(std::min(*due - *clock, kLongestGapSeconds) * kSampleRate);
        clock = due;
      }
    }
    if (clock && frame.sample_rate > 0)
      *clock += static_cast<double>(frame.nb_samples) / frame.sample_rate;
  }

  MediaReader reader;
  std::unique_ptr<SwrContext, av::FreeByAddress<swr_free>> resampler{av::allocated(swr_alloc())};
  av::FramePointer converted{av::allocated(av_frame_alloc())};
  int used = 0;                 ///< Samples of `converted`.
  std::int64_t silence = 0;     ///< Samples that are still to come before `converted`.
  std::optional<double> clock;  ///< The second in the file at which the frames read so far end.
  double start = 0;  ///< The second in the file at which its video starts, or else its sound.
  bool ended = false;
};

SoundSource::SoundSource(const std::filesystem::path& file)
    : state_(std::make_unique<State>(file)) {
  if (!refill()) refuse({file.string()}, "the file has no sound in it");
}

SoundSource::~SoundSource() = default;

bool SoundSource::refill() {
  AVFrame& out = *state_->converted;
  SwrContext* resampler = state_->resampler.get();
  while (state_->silence == 0 && state_->used == out.nb_samples && !state_->ended) {
    AVFrame* in = state_->reader.next();
    state_->ended = in == nullptr;
    if (state_->ended && swr_is_initialized(resampler) == 0) break;
    if (in != nullptr) state_->wait_for(*in);
    if (in != nullptr && in->ch_layout.order == AV_CHANNEL_ORDER_UNSPEC) {
      av_channel_layout_default(&in->ch_layout, in->ch_layout.nb_channels);
    }
    av_frame_unref(&out);
    out.format = AV_SAMPLE_FMT_FLT;
    out.sample_rate = kSampleRate;
    av_channel_layout_default(&out.ch_layout, 2);
    int code = swr_convert_frame(resampler, &out, in);
    if (code == AVERROR_INPUT_CHANGED) {
      swr_close(resampler);
      code = swr_convert_frame(resampler, &out, in);
    }
    av::check(code, "resample the sound");
    state_->used = 0;
  }
  return state_->silence > 0 || state_->used < out.nb_samples;
}

StereoSample SoundSource::next() {
  if (!refill()) return {};
  ++position_;
  if (state_->silence > 0) {
    --state_->silence;
    return {};
  }
  const auto* pair = reinterpret_cast<const float*>(state_->converted->data[0]) +
                     std::ptrdiff_t{2} * state_->used++;
  const auto level = [](float value) {
    return std::isnan(value) ? 0 : std::clamp(value, -1.0F, 1.0F);
  };
  return {level(pair[0]), level(pair[1])};
}

bool SoundSource::skip(std::int64_t samples) {
  while (samples > 0 && refill()) {
    const std::int64_t quiet = std::min(samples, state_->silence);
    state_->silence -= quiet;
    samples -= quiet;
    const auto taken =
        std::min<std::int64_t>(samples, state_->converted->nb_samples - state_->used);
    state_->used += static_cast<int>(taken);
    samples -= taken;
    position_ += quiet + taken;
  }
  return refill();
}

}  // namespace letterstrings
