#pragma once

#include <memory>

#include "base/geometry.h"
#include "decode/demuxer.h"

namespace letterstrings {

using SharedFrame = std::shared_ptr<const AVFrame>;

/// The first video stream of a file, from some keyframe on.
class VideoStream {
 public:
  /// Refuses a file that has no video, or one in a codec that we do not play.
  explicit VideoStream(const std::filesystem::path& path);

  [[nodiscard]] AVFormatContext& context() const { return *file_.context(); }
  [[nodiscard]] AVStream& stream() const { return *stream_; }

  /// Goes to the keyframe at this timestamp, or to some other nearby. Only before `next`.
  void seek(std::int64_t timestamp);
  /// The next frame in the order of showing; null at the end. Its timestamp is in `pts`, and its
  /// pixel aspect and colour tags are those that count. The frames after it are decoded meanwhile
  /// on `threads` others, if those are several.
  SharedFrame next(int threads);

 private:
  void open_decoder(int threads);
  void settle_tags(AVFrame& frame) const;

  Place place_;
  MediaFile file_;
  AVStream* stream_ = nullptr;
  av::CodecContext decoder_;
  av::Packet packet_;
};

/// Refuses more pixels than the limit.
void check_video_size(Size size, const Place& place);

}  // namespace letterstrings
