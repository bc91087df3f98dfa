#include <sys/mman.h>
#include <unistd.h>

#include "decode/video.h"
#include "fuzz.h"

namespace letterstrings::fuzz {
namespace {

void play_video(std::string_view bytes) {
  const Descriptor file(memfd_create("video", 0));
  if (write(file.number(), bytes.data(), bytes.size()) != std::ssize(bytes)) std::abort();
  Diagnostics diagnostics;
  const std::optional<Video> video = inspect_video(fmt::format("/proc/self/fd/{}", file.number()),
                                                   /*must_be_video=*/true, diagnostics);
  if (!video) std::abort();
  VideoPlayer player(std::make_shared<const Video>(*video));
  for (const auto& [share, fit] : {std::pair{0.7, VideoFit::kWhole}, {0.2, VideoFit::kCover}}) {
    const Size size{fit == VideoFit::kWhole ? 9 : 4, 7};
    if (player.at(share * video->seconds, {size, fit}).get()->size() != size) std::abort();
  }
}

}  // namespace
}  // namespace letterstrings::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  return letterstrings::fuzz::attempt(bytes, size, letterstrings::fuzz::play_video);
}
