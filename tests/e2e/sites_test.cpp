/// What the presets' sites refuse, besides a length, a rate and a file's size.
#include "support/workspace.h"

namespace letterstrings::test {
namespace {

class Sites : public Workspace {};

TEST_F(Sites, CheckWarnsOfPicturesAndFormatsThatASiteRefuses) {
  const std::string check = "check --strict --no-loop --drag none --duration 3 --preset ";
  for (const auto& [flags, wanted] : {std::pair{"reels --scale 2", "limit of 1920 pixels across"},
                                      {"reels --format webm", "does not take webm; use mp4 or mov"},
                                      {"reels --format gif", "does not take gif"},
                                      {"reels --format mov --sound", "limit of 128 kbit/s"},
                                      {"tiktok --scale 0.3", "limit of 360 pixels a side"},
                                      {"tiktok --scale 2.2", "limit of 4096x4096"},
                                      {"x --size 1280x400", "3:1 or 1:3"},
                                      {"x --size 400x1280", "3:1 or 1:3"},
                                      {"x --format mov", "does not take mov; use mp4 or gif"},
                                      {"x --format webm", "does not take webm"},
                                      {"readme --format mp4", "use gif"}}) {
    EXPECT_THAT(refused(check + flags), HasSubstr(wanted));
  }
  for (const char* flags : {"reels --size 1920x3412", "reels --format png",
                            "tiktok --size 360x4096", "x --size 1200x400", "x --format gif"})
    run(check + flags);
}

TEST_F(Sites, AReelHasTheSoundAndTheFormThatItsSiteTakes) {
  must("ffmpeg -v error -f lavfi -i anoisesrc=d=3:seed=1 -ac 2 m.wav");
  const std::string reel = "render --preset reels --no-loop --drag none --duration 3 --scale 0.1 ";
  run(reel + "--strict --audio m.wav -o a.mp4");
  EXPECT_LT(std::stod(probe("a.mp4")["streams"][1]["bit_rate"].get<std::string>()), 132'000);
  EXPECT_THAT(run(reel + "-o - | cat").err, HasSubstr("edit list"));
  run(reel + "-o a.mov");
  EXPECT_EQ(read("a.mov").find("edts"), std::string::npos);
}

}  // namespace
}  // namespace letterstrings::test
