#pragma once

// The one header that includes libav. Only `codec`, `decode` and `encode` include it.
extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/opt.h>
}

#include <initializer_list>
#include <memory>
#include <new>
#include <string>
#include <string_view>
#include <utility>

namespace letterstrings::av {

template <auto Free>
struct FreeByAddress {
  template <typename T>
  void operator()(T* object) const {
    Free(&object);
  }
};

struct FreeIo {
  void operator()(AVIOContext* io) const;
};

using CodecContext = std::unique_ptr<AVCodecContext, FreeByAddress<avcodec_free_context>>;
using FramePointer = std::unique_ptr<AVFrame, FreeByAddress<av_frame_free>>;
using Packet = std::unique_ptr<AVPacket, FreeByAddress<av_packet_free>>;
using Io = std::unique_ptr<AVIOContext, FreeIo>;

template <typename T>
T* allocated(T* object) {
  if (object == nullptr) throw std::bad_alloc();
  return object;
}

/// libav would print to stderr by itself. From the first call on, it keeps its first complaint for
/// each thread; this returns and clears it.
std::string take_complaint();

std::string reason(int code);

/// Fails with "cannot <doing>" if `code` is an error.
void check(int code, std::string_view doing);

class Options {
 public:
  Options() = default;
  Options(std::initializer_list<std::pair<const char*, std::string>> entries);
  Options(Options&& other) noexcept : entries_(std::exchange(other.entries_, nullptr)) {}
  Options& operator=(Options&&) = delete;
  ~Options() { av_dict_free(&entries_); }

  void set(const char* name, const std::string& value);
  AVDictionary** address() { return &entries_; }

 private:
  AVDictionary* entries_ = nullptr;
};

/// A context for the named encoder, set for repeatable bytes. Fails, naming `what`, if this FFmpeg
/// lacks it.
CodecContext new_encoder(const char* name, std::string_view what);
void open_encoder(AVCodecContext& encoder, Options options);

/// An empty picture that suits the encoder, with its colour tags.
FramePointer new_picture(const AVCodecContext& encoder);

}  // namespace letterstrings::av
