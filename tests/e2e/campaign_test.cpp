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
           {"--presets x --poster 9s", "--poster: 9 s is past the end"},
           {"--presets x --poster 1s --still", "writes PNGs already"},
           {"--presets x --poster 1s --sheet out/x.png", "would both write this"},
           {"--presets x,x", "listed twice"},
           {"--presets x --preset x", "--preset is given too"},
           {"--presets x --table t.csv", "a preset column too"},
           {"--presets readme,x --background none", "preset x: --background: mp4 cannot hold"}}) {
    EXPECT_THAT(refused("batch " + flags), HasSubstr(message));
  }
  EXPECT_THAT(list(), ElementsAre("t.csv"));
}

TEST_F(Campaign, APosterIsThatFrameOfItsClip) {
  run("batch --presets reels,square --poster 1.2s --gallery out/index.html" + kClip);
  for (const std::string preset : {"reels", "square"}) {
    run("render -o f/ --frames 30 --preset " + preset + kClip);
    EXPECT_EQ(decode("out/" + preset + ".png").front(), decode("f/00030.png").front());
    EXPECT_THAT(read("out/index.html"), HasSubstr("poster=\"" + preset + ".png\""));
  }
}

TEST_F(Campaign, ResumingRedrawsAPosterWithoutItsClip) {
  const std::string batch = "batch --presets reels,square --resume --manifest m.json" + kClip;
  run(batch + "--poster 1s");
  const std::string clips = must("stat -c '%i %y' out/*.mp4");
  const std::string poster = read("out/reels.png");
  EXPECT_THAT(run(batch + "--poster 1s").err, HasSubstr("kept 2"));
  write("out/reels.png", "damaged");
  EXPECT_THAT(run(batch + "--poster 1s").err, HasSubstr("kept 1"));
  EXPECT_TRUE(read("out/reels.png") == poster);
  run(batch + "--poster 2s");
  EXPECT_FALSE(read("out/reels.png") == poster);
  EXPECT_EQ(must("stat -c '%i %y' out/*.mp4"), clips);
  EXPECT_EQ(Json::parse(read("m.json"))["clips"][0]["poster"]["sha256"],
            must("sha256sum out/reels.png").substr(0, 64));
}

TEST_F(Campaign, ShardsGatherIntoTheWholeCampaign) {
  const std::string batch = "batch --presets reels,square,x --poster 1s" + kClip;
  run(batch + "--manifest whole.json --sheet whole.png");
  must("rm -r out");
  for (const std::string shard : {"1", "2"})
    run(fmt::format("{0} --shard {1}/2 --manifest m{1}.json", batch, shard));
  // The sheet is made of the posters, so it needs no clip.
  must("rm out/*.mp4");
  run("gather m1.json m2.json --strict --manifest all.json --sheet all.png");
  EXPECT_EQ(read("all.json"), read("whole.json"));
  EXPECT_EQ(decode("all.png"), decode("whole.png"));
  EXPECT_THAT(refused("gather m1.json m2.json --sheet out/x.png"), HasSubstr("would overwrite"));
}

}  // namespace
}  // namespace letterstrings::test
