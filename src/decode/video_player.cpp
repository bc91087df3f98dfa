// The frame that shows at a time is the last whose timestamp is not later. So the player always
// holds one frame more than it shows, and steps on while that one is due. To go back, or far ahead,
// it starts again from the last keyframe before the time. Not all that a file calls a keyframe
// stands alone, so if that start fails, or lands too late, it starts from the first frame.

#include <algorithm>
#include <cmath>

#include "base/parallel.h"
#include "decode/video.h"
#include "decode/video_pixels.h"
#include "decode/video_stream.h"

namespace letterstrings {

struct VideoPlayer::State {
  /// Each thread decodes a frame ahead, and holds its memory.
  static int threads() {
    constexpr int kMostThreads = 4;
    static const int count = std::min(available_cores(), kMostThreads);
    return count;
  }

  void start_at(std::int64_t keyframe) {
    shown = next = nullptr;
    pending = {};
    stream.reset();
    if (stamp_of(video->file) != video->stamp)
      refuse({video->file.string()}, "the video changed while it was being played");
    stream = std::make_unique<VideoStream>(video->file);
    has_sought = keyframe > video->keyframes.front();
    if (has_sought) stream->seek(keyframe);
    shown = stream->next(threads());
    if (!shown) refuse({video->file.string()}, "the video has no frames");
    next = stream->next(threads());
  }

  void step_to(std::int64_t wanted) {
    constexpr double kLeastLeapSeconds = 1;  // Any less is not worth opening the file again.
    const std::int64_t keyframe = *std::prev(std::ranges::upper_bound(video->keyframes, wanted));
    if (!shown || wanted < reached ||
        (next && (double(keyframe) - double(next->pts)) * video->tick > kLeastLeapSeconds))
      start_at(keyframe);
    if (has_sought && shown->pts > wanted) start_at(video->keyframes.front());
    step_on_to(wanted);
  }

  void step_on_to(std::int64_t wanted) {
    while (next && next->pts <= wanted) {
      shown = std::exchange(next, stream->next(threads()));
      pending = {};
    }
    reached = std::min(shown->pts, wanted);
  }

  std::shared_ptr<const Video> video;

  std::unique_ptr<VideoStream> stream{};
  bool has_sought = false;
  std::int64_t reached = 0;  ///< An earlier timestamp needs a new start.
  SharedFrame shown{};
  SharedFrame next{};      ///< Null at the end.
  PendingImage pending{};  ///< Of the frame that is shown, once it has been asked for.
  std::shared_ptr<const FrameConverter> converter{};
};

VideoPlayer::VideoPlayer(std::shared_ptr<const Video> video)
    : state_(std::make_unique<State>(State{std::move(video)})) {}

VideoPlayer::~VideoPlayer() = default;

PendingImage VideoPlayer::at(double seconds, const VideoOutput& output) {
  // WebM rounds its timestamps to milliseconds, which must not make a frame late.
  constexpr double kSlackSeconds = 0.001;
  State& state = *state_;
  const Video& video = *state.video;
  const auto units = static_cast<std::int64_t>(
      (std::clamp(seconds, 0.0, video.seconds) + kSlackSeconds) / video.tick);
  const std::int64_t wanted = av_sat_add64(video.keyframes.front(), units);
  try {
    state.step_to(wanted);
  } catch (const Error&) {
    state.shown = nullptr;
    if (!state.has_sought) throw;
    state.start_at(video.keyframes.front());
    state.step_on_to(wanted);
  }
  if (!state.converter || !state.converter->suits(*state.shown, output.size)) {
    state.pending = {};
    state.converter = std::make_shared<const FrameConverter>(
        *state.shown, orientation_of(state.stream->stream()), output.size, output.fit);
  }
  if (state.pending.valid()) return state.pending;
  return state.pending =
             std::async(std::launch::deferred,
                        [frame = state.shown, converter = state.converter, finish = output.finish] {
                          return std::make_shared<const Image>(finish((*converter)(*frame)));
                        });
}

}  // namespace letterstrings
