#include "codec/av.h"

#include <array>
#include <mutex>

#include "base/error.h"
#include "base/strings.h"

namespace letterstrings::av {
namespace {

std::string& complaint() {
  thread_local std::string text;
  return text;
}

void keep_complaint(void* /*context*/, int level, const char* format, va_list arguments) {
  if (level > AV_LOG_ERROR || !complaint().empty()) return;
  std::array<char, 256> line{};
  if (std::vsnprintf(line.data(), line.size(), format, arguments) > 0)
    complaint() = trimmed(line.data());
}

}  // namespace

void FreeIo::operator()(AVIOContext* io) const {
  av_freep(static_cast<void*>(&io->buffer));
  avio_context_free(&io);
}

std::string take_complaint() {
  static std::once_flag once;
  std::call_once(once, av_log_set_callback, keep_complaint);
  return std::exchange(complaint(), {});
}

std::string reason(int code) {
  std::array<char, AV_ERROR_MAX_STRING_SIZE> text{};
  av_strerror(code, text.data(), text.size());
  const std::string detail = take_complaint();
  return detail.empty() ? text.data() : detail;
}

void check(int code, std::string_view doing) {
  if (code < 0) fail({}, "cannot {}: {}", doing, reason(code));
}

Options::Options(std::initializer_list<std::pair<const char*, std::string>> entries) {
  for (const auto& [name, value] : entries) set(name, value);
}

void Options::set(const char* name, const std::string& value) {
  check(av_dict_set(&entries_, name, value.c_str(), 0), "set an option");
}

CodecContext new_encoder(const char* name, std::string_view what) {
  take_complaint();
  const AVCodec* codec = avcodec_find_encoder_by_name(name);
  if (codec == nullptr) {
    fail({},
         "this system's FFmpeg has no {} encoder ({}); install one that has, or choose another "
         "format",
         what, name);
  }
  CodecContext encoder(allocated(avcodec_alloc_context3(codec)));
  encoder->flags |= AV_CODEC_FLAG_BITEXACT | AV_CODEC_FLAG_GLOBAL_HEADER;
  return encoder;
}

void open_encoder(AVCodecContext& encoder, Options options) {
  check(avcodec_open2(&encoder, nullptr, options.address()), "start the encoder");
}

FramePointer new_picture(const AVCodecContext& encoder) {
  FramePointer picture(allocated(av_frame_alloc()));
  picture->format = encoder.pix_fmt;
  picture->width = encoder.width;
  picture->height = encoder.height;
  picture->color_range = encoder.color_range;
  picture->colorspace = encoder.colorspace;
  picture->color_primaries = encoder.color_primaries;
  picture->color_trc = encoder.color_trc;
  picture->chroma_location = encoder.chroma_sample_location;
  check(av_frame_get_buffer(picture.get(), 0), "allocate a picture");
  return picture;
}

}  // namespace letterstrings::av
