#include "media/demuxer.h"

namespace letterstrings {

Demuxer::Demuxer(const Source& source, const char* containers) {
  av::take_complaint();
  constexpr int kBufferBytes = 1 << 16;
  io_.reset(av::allocated(
      avio_alloc_context(static_cast<unsigned char*>(av::allocated(av_malloc(kBufferBytes))),
                         kBufferBytes, 0, source.state, source.read, nullptr, source.seek)));
  AVFormatContext* context = av::allocated(avformat_alloc_context());
  context->pb = io_.get();
  av::Options options{{"protocol_whitelist", "none"}, {"format_whitelist", containers}};
  // On failure this frees the context.
  if (avformat_open_input(&context, "", nullptr, options.address()) >= 0) context_.reset(context);
}

}  // namespace letterstrings
