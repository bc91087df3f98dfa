#include "support/colors.h"

/// Pictures and sound in the formats that people have.
namespace letterstrings::test {
namespace {

const std::string kFfmpeg = "ffmpeg -nostdin -v error -y ";

class RealFiles : public Workspace {};

TEST_F(RealFiles, AiffAndCafSoundLikeTheirWav) {
  must(kFfmpeg + "-f lavfi -i sine=440:d=1 a.wav");
  const std::string render = "render --size 64x80 --duration 1 ";
  run(render + "--audio a.wav -o wav.mp4");
  for (const std::string name : {"a.aiff", "a.caf"}) {
    must(kFfmpeg + "-i a.wav " + name);
    run(render + "-o other.mp4 --audio " + name);
    EXPECT_TRUE(read("other.mp4") == read("wav.mp4")) << name;
  }
}

}  // namespace
}  // namespace letterstrings::test
