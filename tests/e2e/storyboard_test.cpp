/// Films from Markdown, through the real program.
#include <map>
#include <regex>

#include "support/colors.h"

namespace letterstrings::test {
namespace {

class StoryboardFilms : public Workspace {
 protected:
  void SetUp() override {
    Workspace::SetUp();
    must(R"(cp "$SOURCE"/examples/storyboard/* . && cp "$SOURCE"/examples/jellyfish.svg logo.svg)");
  }

  /// The corners of the card's first face at a tick, as a box.
  Rect card_at(const std::string& arguments, int tick) {
    const Json corners =
        trace(fmt::format("{} --every {}", arguments, tick)).at(1).at("cards").at(0);
    return {corners[0][0], corners[0][1], corners[2][0], corners[2][1]};
  }

  /// How often tesseract reads each word in a picture.
  std::map<std::string, int> words_in(const std::string& file) {
    const std::string text =
        must("OMP_THREAD_LIMIT=1 tesseract " + file + " - --psm 11 2>/dev/null");
    const std::regex word("[A-Za-z]{3,}");
    std::map<std::string, int> words;
    for (std::sregex_iterator found(text.begin(), text.end(), word), end; found != end; ++found)
      ++words[found->str()];
    return words;
  }

  std::string small_film(const std::string& arguments) {
    return must("letterstrings render -q --size 108x135 --fps 3 --no-sound --format png -o - " +
                arguments + " | sha256sum");
  }
};

TEST_F(StoryboardFilms, TheStaticFrameOfCardsWithNoShapeIsTheFirstCard) {
  write("cards.drag", "card \"Hello\" in 3s\ncard \"Two\"\n");
  const std::string clip = "--drag cards.drag --size 216x270";
  EXPECT_EQ(still(clip), still(clip + " --at 2.984"));
}

TEST_F(StoryboardFilms, TheExampleRendersWithOneCommandInEveryProportion) {
  for (const auto& [preset, width] : {std::pair{"reels", 216}, {"square", 216}, {"youtube", 384}}) {
    run(fmt::format(
        "render launch.md --shape-file logo.svg --preset {} --scale 0.2 --fps 30 -o a.mp4",
        preset));
    const Json streams = probe("a.mp4")["streams"];
    EXPECT_EQ(streams[0]["width"], width);
    EXPECT_EQ(streams[1]["codec_type"], "audio");
    const std::vector<Picture> frames = decode("a.mp4");
    EXPECT_GT(box_of_color(frames.at(165), {250, 250, 252}, 10).width(), 0.45 * width) << preset;
  }
  EXPECT_EQ(run("check -q --strict launch.md").err, "");
}

TEST_F(StoryboardFilms, AScreenshotCanBeReadFromTheVideo) {
  write("p.drag", "card \"Shot\" with picture \"traffic.png\"\n");
  const std::string clip = "--drag p.drag --size 1920x1080 --theme carbon --duration 2 ";
  const Rect box = card_at(clip, 90);
  run("render " + clip + "--fps 30 -o a.mp4");
  must(fmt::format(
      "ffmpeg -v error -ss 1.5 -i a.mp4 -frames:v 1 -vf format=rgb24,crop={0}:{1}:{2}:{3} seen.png "
      "&& "
      "ffmpeg -v error -i traffic.png -vf format=rgb24,scale={0}:{1}:flags=lanczos wanted.png",
      box.width(), box.height(), box.left, box.top));
  std::map<std::string, int> seen = words_in("seen.png");
  int all = 0;
  int found = 0;
  for (const auto& [word, count] : words_in("wanted.png")) {
    all += count;
    found += std::min(count, seen[word]);
  }
  EXPECT_GT(all, 30);
  EXPECT_GE(10 * found, 9 * all) << found << " of " << all;
}

TEST_F(StoryboardFilms, AnyFrameIsTheSameAloneAndWithAnyJobs) {
  const std::string clip =
      "launch.md --shape-file logo.svg --size 162x202 --fps 24 --no-sound --background "
      "transparent ";
  run("render " + clip + "--jobs 3 -o all/%d.png");
  const std::vector<Picture> frames = decode("all/%d.png");
  run("render " + clip + "--jobs 1 --frames 105-107 -o some/%d.png");
  EXPECT_EQ(decode("some/106.png").at(0), frames.at(106));
  for (const int frame : {108, 156, 228})
    EXPECT_EQ(still(clip + fmt::format("--at {}", frame / 24.0)), frames.at(frame)) << frame;
  EXPECT_EQ(frames.at(156).at(0, 201)[3], 0);
}

TEST_F(StoryboardFilms, AGifKeepsAPicturesFlatColour) {
  write("flat.svg",
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 6'><path d='M0 0h9v6H0z' "
        "fill='#1267c9'/></svg>");
  write("p.drag", "card \"A\" with picture \"flat.svg\"\n");
  run("render --drag p.drag --size 200x200 --fps 5 -o a.gif");
  EXPECT_LE(levels_apart(decode("a.gif").at(10).at(100, 80), {0x12, 0x67, 0xc9}), 1);
}

TEST_F(StoryboardFilms, AChangelogsCardsAndItsResolvedSceneMakeTheSameClip) {
  must("mkdir docs && cp traffic.png 'docs/a shot.png'");
  write("docs/CHANGES.md",
        "## 3.1.0\n### Added\n- Live traffic for `*.log` [files] by @ada\n\n  ![](a%20shot.png)\n"
        "- Builds watch {seed} files\n  ```sh\n  jelly build --watch\n  ```\n- Remote shots are "
        "left out\n\n  ![](https://x.org/a.png)\n");
  const std::string release = "--template release --shape-file logo.svg ";
  const Outcome printed = run("check --cards " + release + "--changelog docs/CHANGES.md");
  EXPECT_THAT(printed.out, testing::StartsWith("# 3.1.0\n\n## Live traffic"));
  for (const char* part :
       {"![](docs/a%20shot.png)", "<!-- with by \"@ada\" -->", "jelly build --watch"})
    EXPECT_THAT(printed.out, HasSubstr(part));
  EXPECT_THAT(printed.err,
              testing::AllOf(HasSubstr("nothing is fetched"), Not(HasSubstr("warning"))));
  write("cards.md", printed.out);
  const std::string film = small_film(release + "--changelog docs/CHANGES.md");
  EXPECT_EQ(small_film(release + "--storyboard cards.md"), film);
  write("docs/kept.toml",
        run("check --resolved --size 108x135 " + release + "--changelog docs/CHANGES.md").out);
  EXPECT_EQ(small_film("docs/kept.toml"), film);
  EXPECT_NE(small_film(release + "--changelog docs/CHANGES.md --var item=Other"), film);
  EXPECT_THAT(refused("check " + release + "--changelog docs/CHANGES.md --storyboard cards.md"),
              HasSubstr("drop one of the two"));
}

TEST_F(StoryboardFilms, APictureMustLieBesideItOrInTheWorkingFolder) {
  must(
      "mkdir -p in/docs && cp traffic.png in/top.png && cp traffic.png 'in/docs/my shot.png' && ln "
      "-s ../traffic.png in/link.png && cp traffic.png 'in/docs/at 10.14\u202fAM.png' && cp "
      "traffic.png "
      "'in/e\u0301cran a\u0300\u00a010.png'");
  const auto check = [&](const std::string& link) {
    write("in/docs/a.md", "## A\n\n![](" + link + ")\n");
    return shell("cd in && letterstrings check -q --size 100x100 docs/a.md");
  };
  for (const std::string link :
       {"my%20shot.png", "<my shot.png>", "top.png", "../top.png", "/top.png",
        "./my%20shot.png?raw=true", "at 10.14 AM.png", "écran à 10.png"})
    EXPECT_EQ(check(link).err, "") << link;
  for (const std::string& link : {std::string("../../traffic.png"), std::string("link.png"),
                                  (folder() / "traffic.png").string()})
    EXPECT_THAT(check(link).err,
                testing::AllOf(HasSubstr("docs/a.md:3: "), HasSubstr("lies outside")))
        << link;
  EXPECT_THAT(check("absent.png").err,
              testing::AllOf(HasSubstr("docs/a.md:3: "), HasSubstr("neither beside")));
}

TEST_F(StoryboardFilms, TextPastTheLimitIsRefusedAtItsOwnLine) {
  for (const std::string lead : {"", "# ", "## ", "- ", "> "}) {
    write("a.md", "## A\n\n" + lead + std::string(200'000, 'x'));
    EXPECT_THAT(refused("check a.md"),
                testing::AllOf(HasSubstr("a.md:3: "), HasSubstr("limit of 2000 bytes")))
        << lead;
  }
}

TEST_F(StoryboardFilms, AFencedSceneIsStillASceneAndAnEmptyFileIsRefused) {
  write("scene.md", "```toml\nshape.name = 'star'\n```\n");
  EXPECT_EQ(still("scene.md --size 90x90"), still("--shape star --size 90x90"));
  write("empty.md", "<!-- soon -->\n");
  EXPECT_THAT(refused("check empty.md"), HasSubstr("nothing to show"));
  write("plain.md", "We are open.\n\nCome in.\n");
  EXPECT_EQ(run("check --cards plain.md").out, "\n---\n\nWe are open.\n\n---\n\nCome in.\n");
}

TEST_F(StoryboardFilms, ABatchMakesAClipAgainWhenItsPictureChanges) {
  const std::string batch =
      "batch launch.md --seeds 1,2 --size 108x135 --at 3 --resume -o 'out/{seed}.png'";
  run(batch);
  EXPECT_THAT(run(batch).err, HasSubstr("kept 2"));
  must("ffmpeg -v error -y -f lavfi -i color=red:s=640x400 -frames:v 1 traffic.png");
  EXPECT_THAT(run(batch).err, Not(HasSubstr("kept")));
  EXPECT_FALSE(box_of_color(decode("out/1.png").at(0), {255, 0, 0}).empty());
  EXPECT_THAT(refused("still launch.md -o traffic.png"), HasSubstr("traffic.png"));
}

TEST_F(StoryboardFilms, ACatchAndACutAreHeard) {
  write("p.drag", "card \"A\" in 4s\ncard none\nlinger 0.5s\n");
  run("render --drag p.drag --sound -o a.wav");
  const auto loudest = [&](double from, double to) {
    const std::string bytes =
        must(fmt::format("ffmpeg -v error -i a.wav -af atrim={}:{} -ac 1 -f s8 -", from, to));
    return std::ranges::max(bytes, {}, [](char c) { return static_cast<signed char>(c); });
  };
  EXPECT_LE(loudest(0, 0.4), 1);
  EXPECT_GT(loudest(0.42, 0.5), 15);
  EXPECT_LE(loudest(3.8, 3.97), 1);
  EXPECT_GT(loudest(3.99, 4.06), 5);
}

}  // namespace
}  // namespace letterstrings::test
