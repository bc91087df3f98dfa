#include "media/soundtrack.h"

namespace letterstrings {
namespace {

void store(AVFrame& frame, int index, StereoSample sample) {
  if (frame.format == AV_SAMPLE_FMT_FLTP) {
    reinterpret_cast<float*>(frame.data[0])[index] = sample.left;
    reinterpret_cast<float*>(frame.data[1])[index] = sample.right;
  } else {
    auto* pair = reinterpret_cast<std::int16_t*>(frame.data[0]) + std::ptrdiff_t{2} * index;
    pair[0] = to_16_bits(sample.left);
    pair[1] = to_16_bits(sample.right);
  }
}

av::CodecContext open_sound_encoder(const char* name) {
  av::CodecContext encoder = av::new_encoder(name, "sound");
  const bool aac = encoder->codec_id == AV_CODEC_ID_AAC;
  encoder->sample_fmt = aac ? AV_SAMPLE_FMT_FLTP : AV_SAMPLE_FMT_S16;
  encoder->sample_rate = kSampleRate;
  encoder->time_base = {1, kSampleRate};
  encoder->bit_rate = aac ? 192'000 : 128'000;
  av_channel_layout_default(&encoder->ch_layout, 2);
  av::open_encoder(*encoder, {});
  return encoder;
}

/// With no edit list, players play AAC's priming samples. They take the place of the sound's first
/// 21 ms, so that all the rest is on time.
int first_sample(const AVCodecContext& encoder) {
  return encoder.codec_id == AV_CODEC_ID_AAC ? encoder.initial_padding : 0;
}

}  // namespace

Soundtrack::Soundtrack(const SoundSpec& sound, const ClipSpec& clip, const char* encoder)
    : encoder_(open_sound_encoder(encoder)),
      sound_(sound, clip.rate.seconds(clip.frames.first), first_sample(*encoder_)),
      end_(std::max(to_samples(clip.rate.seconds(clip.frames.count())), sound_.position() + 1)) {}

void Soundtrack::write_block(Muxer& muxer) {
  const av::FramePointer frame(av::allocated(av_frame_alloc()));
  const int block = encoder_->frame_size > 0 ? encoder_->frame_size : 1024;
  frame->nb_samples = static_cast<int>(std::min<std::int64_t>(block, end_ - sound_.position()));
  frame->format = encoder_->sample_fmt;
  frame->sample_rate = kSampleRate;
  frame->pts = sound_.position();
  av_channel_layout_default(&frame->ch_layout, 2);
  av::check(av_frame_get_buffer(frame.get(), 0), "allocate sound");
  for (int i = 0; i < frame->nb_samples; ++i) store(*frame, i, sound_.next());
  muxer.encode(*encoder_, stream_, frame.get());
}

void Soundtrack::write_until(double seconds, Muxer& muxer) {
  while (sound_.position() < std::min(end_, to_samples(seconds))) write_block(muxer);
}

void Soundtrack::finish(Muxer& muxer) {
  while (sound_.position() < end_) write_block(muxer);
  muxer.encode(*encoder_, stream_, nullptr);
}

}  // namespace letterstrings
