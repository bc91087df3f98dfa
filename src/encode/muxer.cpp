#include "encode/muxer.h"

namespace letterstrings {
namespace {

#if LIBAVFORMAT_VERSION_MAJOR >= 61
using WrittenByte = const std::uint8_t;
#else
using WrittenByte = std::uint8_t;
#endif

/// Players take Opus's delay off every timestamp in a WebM, but only FFmpeg 6 and later put it on.
constexpr bool kMuxerAddsCodecDelay = LIBAVFORMAT_VERSION_MAJOR >= 60;

/// Adds the packets that come out for a frame, or all that are left for null.
void encode_into(Packets& packets, AVCodecContext& encoder, const AVFrame* frame) {
  av::check(avcodec_send_frame(&encoder, frame), "encode");
  for (;;) {
    av::Packet packet(av::allocated(av_packet_alloc()));
    const int code = avcodec_receive_packet(&encoder, packet.get());
    if (code == AVERROR(EAGAIN) || code == AVERROR_EOF) return;
    av::check(code, "encode");
    packets.push_back(std::move(packet));
  }
}

}  // namespace

template <typename Action>
int Muxer::guarded(const Action& action) {
  try {
    action();
    return 0;
  } catch (...) {
    if (!write_error_) write_error_ = std::current_exception();
    return AVERROR(EIO);
  }
}

Muxer::Muxer(const std::filesystem::path& path, const char* container)
    : file_(path), context_(nullptr, avformat_free_context) {
  const auto write = [](void* self, WrittenByte* bytes, int count) {
    Muxer& muxer = *static_cast<Muxer*>(self);
    const std::string_view text(reinterpret_cast<const char*>(bytes), count);
    return muxer.guarded([&] { muxer.file_.write(text); });
  };
  const auto seek = [](void* self, std::int64_t offset, int whence) -> std::int64_t {
    Muxer& muxer = *static_cast<Muxer*>(self);
    if (whence != SEEK_SET) return AVERROR(ENOSYS);
    return muxer.guarded([&] { muxer.file_.seek(offset); }) < 0 ? AVERROR(EIO) : offset;
  };
  constexpr int kBufferBytes = 1 << 16;
  io_.reset(av::allocated(
      avio_alloc_context(static_cast<unsigned char*>(av::allocated(av_malloc(kBufferBytes))),
                         kBufferBytes, 1, this, nullptr, write, seekable() ? +seek : nullptr)));

  // To move an MP4's index to the front, libav reads the file back under this name.
  const std::string url = "file:" + file_.temporary().string();
  AVFormatContext* context = nullptr;
  av::check(avformat_alloc_output_context2(&context, nullptr, container, url.c_str()),
            std::string("write ") + container + " with this system's FFmpeg");
  context_.reset(context);
  context_->pb = io_.get();
  context_->flags |= AVFMT_FLAG_BITEXACT | AVFMT_FLAG_CUSTOM_IO;
  // Timestamps are ours: a shift to allow for reordered frames would start the picture late.
  context_->avoid_negative_ts = 0;
}

void Muxer::check(int code) {
  if (write_error_) std::rethrow_exception(write_error_);
  av::check(code, "write " + file_.name());
}

int Muxer::add_stream(AVCodecContext& encoder, StreamEditor* editor) {
  editors_.push_back(editor);
  if (editor != nullptr) editor->edit_header(encoder, file_);
  AVStream* stream = av::allocated(avformat_new_stream(context_.get(), nullptr));
  check(avcodec_parameters_from_context(stream->codecpar, &encoder));
  stream->time_base = encoder.time_base;
  stream->avg_frame_rate = encoder.framerate;
  stream->sample_aspect_ratio = encoder.sample_aspect_ratio;
  return stream->index;
}

void Muxer::start(av::Options options) {
  check(avformat_write_header(context_.get(), options.address()));
}

void Muxer::encode(AVCodecContext& encoder, int stream, const AVFrame* frame, int duration) {
  Packets packets;
  encode_into(packets, encoder, frame);
  write(encoder, stream, packets, duration);
}

void Muxer::write(const AVCodecContext& encoder, int stream, const Packets& packets, int duration) {
  for (const av::Packet& packet : packets) {
    // With no edit list, players would play AAC's priming packet, and all the sound would be 21 ms
    // late. Without that packet the sound is on time, and the next packet's window fades it in.
    if (encoder.codec_id == AV_CODEC_ID_AAC && packet->pts < 0) continue;
    if (editors_[stream] != nullptr) editors_[stream]->edit_packet(*packet);
    if (encoder.codec_type == AVMEDIA_TYPE_VIDEO) packet->duration = duration;
    if (encoder.codec_id == AV_CODEC_ID_OPUS && !kMuxerAddsCodecDelay) {
      packet->pts += encoder.initial_padding;
      packet->dts += encoder.initial_padding;
    }
    av_packet_rescale_ts(packet.get(), encoder.time_base, context_->streams[stream]->time_base);
    packet->stream_index = stream;
    check(av_interleaved_write_frame(context_.get(), packet.get()));
  }
}

std::int64_t Muxer::finish() {
  check(av_write_trailer(context_.get()));
  avio_flush(io_.get());
  check(io_->error);
  for (StreamEditor* editor : editors_) {
    if (editor != nullptr) editor->edit_file(file_);
  }
  return file_.size();
}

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

av::CodecContext open_sound_encoder(const char* name, int bits_per_second) {
  av::CodecContext encoder = av::new_encoder(name, "sound");
  const bool aac = encoder->codec_id == AV_CODEC_ID_AAC;
  encoder->sample_fmt = aac ? AV_SAMPLE_FMT_FLTP : AV_SAMPLE_FMT_S16;
  encoder->sample_rate = kSampleRate;
  encoder->time_base = {1, kSampleRate};
  encoder->bit_rate = bits_per_second;
  av_channel_layout_default(&encoder->ch_layout, 2);
  // By FFmpeg's manual, its quicker AAC coder is also the better one from this rate up.
  constexpr int kLeastRateForFastCoder = 64'000;
  av::Options options;
  if (aac && bits_per_second >= kLeastRateForFastCoder) options.set("aac_coder", "fast");
  av::open_encoder(*encoder, std::move(options));
  return encoder;
}

}  // namespace

Soundtrack::Soundtrack(const SoundSpec& sound, const ClipSpec& clip, const char* encoder)
    : encoder_(open_sound_encoder(encoder, clip.sound_bits_per_second)),
      sound_(sound, clip.rate.seconds(clip.frames.first), 0),
      end_(to_samples(clip.rate.seconds(clip.frames.count()))) {}

void Soundtrack::add_to(Muxer& muxer) {
  stream_ = muxer.add_stream(*encoder_);
  start_stretch();
}

void Soundtrack::start_stretch() {
  stretch_end_ = std::min(stretch_end_ + kSampleRate, end_);
  stretch_ = std::async(std::launch::async, [this] {
    Packets packets;
    while (sound_.position() < stretch_end_) encode_into(packets, *encoder_, next_block().get());
    if (stretch_end_ == end_) encode_into(packets, *encoder_, nullptr);
    return packets;
  });
}

av::FramePointer Soundtrack::next_block() {
  av::FramePointer frame(av::allocated(av_frame_alloc()));
  const int block = encoder_->frame_size > 0 ? encoder_->frame_size : 1024;
  frame->nb_samples = static_cast<int>(std::min<std::int64_t>(block, end_ - sound_.position()));
  frame->format = encoder_->sample_fmt;
  frame->sample_rate = kSampleRate;
  frame->pts = sound_.position();
  av_channel_layout_default(&frame->ch_layout, 2);
  av::check(av_frame_get_buffer(frame.get(), 0), "allocate sound");
  for (int i = 0; i < frame->nb_samples; ++i) store(*frame, i, sound_.next());
  return frame;
}

void Soundtrack::write_until(double seconds, Muxer& muxer) {
  while (stretch_.valid() && stretch_end_ <= to_samples(seconds)) {
    muxer.write(*encoder_, stream_, stretch_.get());
    if (stretch_end_ < end_) start_stretch();
  }
}

void Soundtrack::finish(Muxer& muxer) {
  write_until(static_cast<double>(end_) / kSampleRate, muxer);
}

}  // namespace letterstrings
