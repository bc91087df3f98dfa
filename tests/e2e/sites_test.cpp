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

}  // namespace
}  // namespace letterstrings::test
