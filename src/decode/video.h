#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <future>
#include <memory>
#include <optional>
#include <vector>

#include "base/error.h"
#include "base/image.h"
#include "io/files.h"

/// Video coming in: what a file holds, and its picture at any moment.
namespace letterstrings {

/// A video file that has been looked through, and found fit to play.
struct Video {
  std::filesystem::path file;
  FileStamp stamp{};
  Size size;           ///< Upright, and in square pixels.
  double seconds = 0;  ///< From its first frame to the end of its last.
  double tick = 0;     ///< The seconds in one unit of its timestamps.
  /// The timestamps at which decoding can start, in rising order. The first is the first frame's.
  std::vector<std::int64_t> keyframes;
};

/// Reads all of a file's packets, and decodes its first frame. Refuses a video that cannot be
/// played rightly. None if the file may be a picture, as a GIF of one frame is, unless it
/// `must_be_video`.
std::optional<Video> inspect_video(const std::filesystem::path& file, bool must_be_video,
                                   Diagnostics& diagnostics);

/// How a frame fills a picture of other proportions.
enum class VideoFit {
  kWhole,  ///< With clear margins.
  kCover,  ///< Its middle.
};

/// Pixels that are worked out by the first thread to ask for them.
using PendingImage = std::shared_future<std::shared_ptr<const Image>>;

/// What to make of a video's frames.
struct VideoOutput {
  Size size;
  VideoFit fit = VideoFit::kWhole;
  /// Changes each frame's pixels last of all. Any thread may call it.
  std::function<Image(Image)> finish = std::identity();
};

/// Gives a video's frames in sRGB. Asked for times in rising order, it decodes each frame once; for
/// any other it seeks. The pixels are the same either way.
class VideoPlayer {
 public:
  explicit VideoPlayer(std::shared_ptr<const Video> video);
  VideoPlayer(const VideoPlayer&) = delete;
  VideoPlayer& operator=(const VideoPlayer&) = delete;
  ~VideoPlayer();

  /// The frame that shows so long after the first, which is the last one from its own time on.
  /// Refuses a file that turns out to be damaged. Outputs of one size must be alike in all else.
  PendingImage at(double seconds, const VideoOutput& output);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace letterstrings
