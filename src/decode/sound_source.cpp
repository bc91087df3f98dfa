#include "decode/sound_source.h"

#include <algorithm>
#include <cmath>
#include <numeric>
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
        heard += static_cast<double>(silence) / kSampleRate;
        clock = due;
      }
    }
    if (clock) *clock += seconds_of(frame);
    heard += seconds_of(frame);
  }

  /// Resamples the frame that has just been read into `converted`. Null is the end of the file.
  void convert(AVFrame* in) {
    ended = in == nullptr;
    if (ended && swr_is_initialized(resampler.get()) == 0) return;
    if (in != nullptr) wait_for(*in);
    if (in != nullptr && in->ch_layout.order == AV_CHANNEL_ORDER_UNSPEC) {
      av_channel_layout_default(&in->ch_layout, in->ch_layout.nb_channels);
    }
    AVFrame& out = *converted;
    av_frame_unref(&out);
    out.format = AV_SAMPLE_FMT_FLT;
    out.sample_rate = kSampleRate;
    av_channel_layout_default(&out.ch_layout, 2);
    int code = swr_convert_frame(resampler.get(), &out, in);
    if (code == AVERROR_INPUT_CHANGED) {
      swr_close(resampler.get());
      code = swr_convert_frame(resampler.get(), &out, in);
    }
    av::check(code, "resample the sound");
    used = 0;
  }

  MediaReader reader;
  std::unique_ptr<SwrContext, av::FreeByAddress<swr_free>> resampler{av::allocated(swr_alloc())};
  av::FramePointer converted{av::allocated(av_frame_alloc())};
  int used = 0;                 ///< Samples of `converted`.
  std::int64_t silence = 0;     ///< Samples that are still to come before `converted`.
  std::optional<double> clock;  ///< The second in the file at which the frames read so far end.
  double start = 0;  ///< The second in the file at which its video starts, or else its sound.
  double heard = 0;  ///< The seconds that the frames read so far last, with their silences.
  bool ended = false;
};

SoundSource::SoundSource(const std::filesystem::path& file, std::int64_t from)
    : state_(std::make_unique<State>(file)) {
  if (!refill()) refuse({file.string()}, "the file has no sound in it");
  // The first frames are always decoded, since they tell how the file's clock relates to its sound.
  constexpr std::int64_t kOpeningSamples = kSampleRate / 4;
  if (skip(std::min(from, kOpeningSamples))) leap_towards(from);
  skip(from - position_);
}

SoundSource::~SoundSource() = default;

/// Lands a little before `sample`, since a lossy decoder needs some frames to settle.
void SoundSource::leap_towards(std::int64_t sample) {
  constexpr double kSettlingSeconds = 0.5;
  constexpr double kLeastLeapSeconds = 2;
  State& state = *state_;
  const double seconds = static_cast<double>(sample) / kSampleRate - kSettlingSeconds - state.heard;
  if (seconds < kLeastLeapSeconds) return;
  const auto [frame, passed] = state.reader.leap(seconds);
  state.heard += passed;
  state.used = state.converted->nb_samples;
  state.silence = 0;
  state.ended = frame == nullptr || frame->sample_rate <= 0;
  if (state.ended) return;
  // The resampler starts again at a moment when both rates have a sample, with silence up to the
  // frame. So its samples fall where they would have if it had read the whole file.
  const int rate = frame->sample_rate;
  const std::int64_t index = std::llround(state.heard * rate);
  const auto lead = static_cast<int>(index % (rate / std::gcd(rate, kSampleRate)));
  av::check(swr_init(state.resampler.get()), "resample the sound");
  av::check(swr_inject_silence(state.resampler.get(), lead), "resample the sound");
  state.clock = state.reader.time_of(*frame);
  state.convert(frame);
  // In a gap of the sound, the frame comes after the wanted sample.
  const std::int64_t landed = (index - lead) * kSampleRate / rate;
  position_ = std::min(landed, sample);
  state.silence = landed - position_;
}

bool SoundSource::refill() {
  State& state = *state_;
  const auto has_more = [&] {
    return state.silence > 0 || state.used < state.converted->nb_samples;
  };
  while (!has_more() && !state.ended) state.convert(state.reader.next());
  return has_more();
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
