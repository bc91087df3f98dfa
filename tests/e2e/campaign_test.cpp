#include "support/workspace.h"

/// Batches for several presets, and with posters.
namespace letterstrings::test {
namespace {

using testing::ElementsAre;
using Campaign = Workspace;

const std::string kClip = " --shape-text Hi --scale 0.1 --duration 3 --fps 25 ";

TEST_F(Campaign, EachPresetGivesTheClipThatRenderDoes) {
  run("batch --presets reels,Square,readme" + kClip);
  for (const std::string name : {"reels.mp4", "square.mp4", "readme.gif"}) {
    run(fmt::format("render -o {} --preset {}{}", name, name.substr(0, name.find('.')), kClip));
    EXPECT_TRUE(read("out/" + name) == read(name)) << name;
  }
}

TEST_F(Campaign, PresetsMultiplyRowsAndSeeds) {
  write("t.csv", "name\nAda\nBo\n");
  run("batch --table t.csv --seeds 1,2 --presets x,banner --still --caption '{name} on {preset}' "
      "--manifest m.json" +
      kClip);
  std::vector<std::string> names;
  const Json manifest = Json::parse(read("m.json"));
  for (const Json& clip : manifest["clips"]) names.push_back(clip["path"]);
  EXPECT_THAT(names, ElementsAre("out/1-1-x.png", "out/1-2-x.png", "out/1-1-banner.png",
                                 "out/1-2-banner.png", "out/2-1-x.png", "out/2-2-x.png",
                                 "out/2-1-banner.png", "out/2-2-banner.png"));
  EXPECT_EQ(manifest["clips"][7]["preset"], "banner");
  EXPECT_EQ(decode(names[7]).front(),
            still("--seed 2 --preset banner --caption 'Bo on banner'" + kClip));
}

TEST_F(Campaign, WhatCannotWorkIsRefusedBeforeAnyClip) {
  write("t.csv", "preset\nx\n");
  for (const auto& [flags, message] : std::vector<std::pair<std::string, std::string>>{
           {"--presets reels,x -o a.mp4", "put {preset} in the name"},
           {"--presets reel", "did you mean \"reels\""},
           {"--presets x,x", "listed twice"},
           {"--presets x --preset x", "--preset is given too"},
           {"--presets x --table t.csv", "a preset column too"},
           {"--presets readme,x --background none", "preset x: --background: mp4 cannot hold"}}) {
    EXPECT_THAT(refused("batch " + flags), HasSubstr(message));
  }
  EXPECT_THAT(list(), ElementsAre("t.csv"));
}

}  // namespace
}  // namespace letterstrings::test
