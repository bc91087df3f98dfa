#include "media/soundtrack.h"

namespace letterstrings {
namespace {

std::int64_t to_samples(double seconds) { return std::llround(seconds * kSampleRate); }

void store(AVFrame& frame, int index, StereoSample sample) {
  if (frame.format == AV_SAMPLE_FMT_FLTP) {
    reinterpret_cast<float*>(frame.data[0])[index] = sample.left;
    reinterpret_cast<float*>(frame.data[1])[index] = sample.right;
  } else {
    auto* pair = reinterpret_cast<std::int16_t*>(frame.data[0]) + std::ptrdiff_t{2} * index;
    pair[0] = static_cast<std::int16_t>(std::lrint(sample.left * 32767));
    pair[1] = static_cast<std::int16_t>(std::lrint(sample.right * 32767));
  }
}

}  // namespace

Soundtrack::Soundtrack(const SoundSpec& sound, const ClipSpec& clip, const char* encoder)
    : encoder_(av::new_encoder(encoder, "sound")),
      source_(sound.file),
      end_(to_samples(clip.rate.seconds(clip.frames.count()))),
      fade_length_(to_samples(std::min(sound.fade, sound.clip_seconds))) {
  const bool aac = encoder_->codec_id == AV_CODEC_ID_AAC;
  encoder_->sample_fmt = aac ? AV_SAMPLE_FMT_FLTP : AV_SAMPLE_FMT_S16;
  encoder_->sample_rate = kSampleRate;
  encoder_->time_base = {1, kSampleRate};
  encoder_->bit_rate = aac ? 192'000 : 128'000;
  av_channel_layout_default(&encoder_->ch_layout, 2);
  av::open_encoder(*encoder_, {});

  // With no edit list, players play AAC's priming samples. They take the place of the sound's first
  // 21 ms, so that all the rest is on time.
  if (aac) position_ = encoder_->initial_padding;
  end_ = std::max(end_, position_ + 1);
  const double first_frame = clip.rate.seconds(clip.frames.first);
  sound_starts_ = to_samples(-sound.start - first_frame);
  fade_ends_ = to_samples(sound.clip_seconds - first_frame);
  source_.skip(position_ - sound_starts_);
}

void Soundtrack::write_block(Muxer& muxer) {
  const av::FramePointer frame(av::allocated(av_frame_alloc()));
  const int block = encoder_->frame_size > 0 ? encoder_->frame_size : 1024;
  frame->nb_samples = static_cast<int>(std::min<std::int64_t>(block, end_ - position_));
  frame->format = encoder_->sample_fmt;
  frame->sample_rate = kSampleRate;
  frame->pts = position_;
  av_channel_layout_default(&frame->ch_layout, 2);
  av::check(av_frame_get_buffer(frame.get(), 0), "allocate sound");
  for (int i = 0; i < frame->nb_samples; ++i, ++position_) {
    const StereoSample sample = position_ < sound_starts_ ? StereoSample{} : source_.next();
    const std::int64_t left = std::clamp<std::int64_t>(fade_ends_ - position_, 0, fade_length_);
    const float gain =
        fade_length_ == 0 ? 1 : static_cast<float>(left) / static_cast<float>(fade_length_);
    store(*frame, i, {sample.left * gain, sample.right * gain});
  }
  muxer.encode(*encoder_, stream_, frame.get());
}

void Soundtrack::write_until(double seconds, Muxer& muxer) {
  while (position_ < std::min(end_, to_samples(seconds))) write_block(muxer);
}

void Soundtrack::finish(Muxer& muxer) {
  while (position_ < end_) write_block(muxer);
  muxer.encode(*encoder_, stream_, nullptr);
}

}  // namespace letterstrings
