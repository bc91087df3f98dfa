#include <algorithm>
#include <map>
#include <numeric>

#include "support/workspace.h"

namespace letterstrings::test {
namespace {

using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::Ge;
using testing::IsEmpty;

const std::string kSmallRender = "render --size 160x200 --set text.size=24 ";
const std::string kBrief = kSmallRender + "--fps 30 --duration 0.2 ";

struct GifFrame {
  int delay = 0;  ///< In hundredths of a second.
  int width = 0;
  int height = 0;
};

std::vector<GifFrame> gif_frames(const std::string& gif) {
  const auto byte = [&](std::size_t i) -> int { return static_cast<unsigned char>(gif.at(i)); };
  const auto word = [&](std::size_t i) { return byte(i) + 256 * byte(i + 1); };
  const auto palette_bytes = [](int flags) { return (flags & 0x80) != 0 ? 6 << (flags & 7) : 0; };
  std::vector<GifFrame> frames;
  int delay = 0;
  for (std::size_t at = 13 + palette_bytes(byte(10)); byte(at) != ';'; ++at) {
    if (byte(at) == '!') {
      if (byte(at + 1) == 0xf9) delay = word(at + 4);
      at += 2;
    } else {
      frames.push_back({delay, word(at + 5), word(at + 7)});
      at += 11 + palette_bytes(byte(at + 9));
    }
    while (byte(at) != 0) at += byte(at) + 1;
  }
  return frames;
}

std::vector<int> gif_delays(const std::string& gif) {
  std::vector<int> delays;
  for (const GifFrame& frame : gif_frames(gif)) delays.push_back(frame.delay);
  return delays;
}

int sum(const std::vector<int>& numbers) { return std::reduce(numbers.begin(), numbers.end()); }

double number(const Json& text) { return std::stod(text.get<std::string>()); }

class Formats : public Workspace {
 protected:
  [[nodiscard]] Json video(const std::string& name) const { return probe(name)["streams"][0]; }

  /// An MP4's boxes, at every depth, in order.
  [[nodiscard]] std::string boxes(const std::string& name) const {
    return must("ffprobe -v trace " + name + " 2>&1 | grep -ao \"type:'....'\" | cut -c7-10");
  }

  void expect_upload_profile(const std::string& name) const {
    const Json stream = video(name);
    const Json wanted = {{"codec_name", "h264"},         {"profile", "High"},
                         {"pix_fmt", "yuv420p"},         {"color_range", "tv"},
                         {"color_space", "bt709"},       {"color_primaries", "bt709"},
                         {"sample_aspect_ratio", "1:1"}, {"color_transfer", "iec61966-2-1"},
                         {"r_frame_rate", "30/1"},       {"avg_frame_rate", "30/1"},
                         {"nb_read_frames", "30"},       {"start_pts", 0}};
    for (const auto& field : wanted.items()) {
      EXPECT_EQ(stream.value(field.key(), Json()), field.value()) << field.key();
    }
    const std::string order = boxes(name);
    ASSERT_THAT(order, HasSubstr("mdat"));
    EXPECT_LT(order.find("moov"), order.find("mdat"));
    EXPECT_THAT(order, Not(HasSubstr("elst")));
    const Json frames = Json::parse(
        must("ffprobe -v error -select_streams v -show_entries frame=pts_time -of json " + name));
    for (int i = 0; i < 30; ++i) {
      EXPECT_NEAR(number(frames["frames"].at(i)["pts_time"]), i / 30.0, 1e-5);
    }
  }
};

TEST_F(Formats, ColoursDoNotShift) {
  for (const std::string name : {"a.mp4", "a.webm", "a.y4m"}) {
    SCOPED_TRACE(name);
    run(kBrief + "--background '#008800' -o " + name);
    const std::string yuv = must("ffmpeg -v error -i " + name + " -frames 1 -f rawvideo -");
    ASSERT_EQ(yuv.size(), 160U * 200 * 3 / 2);
    EXPECT_NEAR(yuv[0], 100, 1);
    EXPECT_NEAR(yuv[32000], 82, 1);
    EXPECT_NEAR(yuv[40000], 74, 1);
    EXPECT_EQ(video(name)["color_range"], "tv");
  }
  run(kBrief + "--background '#008800' -o a.mov");
  for (const std::string name : {"a.mp4", "a.webm", "a.mov"}) {
    EXPECT_EQ(video(name)["color_space"], "bt709") << name;
    EXPECT_NEAR(decode(name).at(0).at(0, 0)[1], 0x88, 2) << name;
  }
}

TEST_F(Formats, NoFrameIsLostAndDurationsAreExact) {
  struct Case {
    const char* flags;
    int frames;
    double seconds;
  };
  for (const Case& c : {Case{"--fps 30 --duration 1", 30, 1},
                        {"--fps 30 --duration 0.1", 3, 0.1},
                        {"--fps 30 --duration 0.034", 1, 1 / 30.0},
                        {"--fps 30000/1001 --duration 1", 30, 1.001}}) {
    for (const std::string name : {"a.mp4", "a.mov", "a.webm", "a.y4m"}) {
      SCOPED_TRACE(name + " " + c.flags);
      run(fmt::format("render --size 64x80 {} -o {}", c.flags, name));
      const Json file = probe(name);
      EXPECT_EQ(number(file["streams"][0]["nb_read_frames"]), c.frames);
      // WebM counts in milliseconds.
      EXPECT_NEAR(number(file["format"]["duration"]), c.seconds, name == "a.webm" ? 1e-3 : 2e-6);
    }
    run(fmt::format("render --size 64x80 {} -o a.gif", c.flags));
    const std::vector<int> delays = gif_delays(read("a.gif"));
    EXPECT_EQ(std::ssize(delays), c.frames) << c.flags;
    EXPECT_NEAR(sum(delays), 100 * c.seconds, 0.5) << c.flags;
  }
}

TEST_F(Formats, Mp4RefusesAnOddSizeThatTheOthersKeep) {
  EXPECT_THAT(refused("render --size 853x481 -o new/a.mp4"), HasSubstr("854x482"));
  EXPECT_THAT(list(), IsEmpty());
  const Picture wanted = still("--size 853x481 --duration 0.02 --at 0");
  EXPECT_EQ(wanted.width, 853);
  EXPECT_EQ(wanted.height, 481);
  for (const std::string name : {"%d.png", "a.y4m", "a.gif", "a.webm", "a.mov"}) {
    run("render --size 853x481 --duration 0.02 -o " + name);
    EXPECT_GT(psnr(decode(name).at(0), wanted), 30) << name;
  }
}

TEST_F(Formats, NamesAreNeverSyntax) {
  for (const std::string name : {"a:b.mp4", "50% off.mp4", "./-x.mp4", "résumé 1.MP4", "%d.mp4",
                                 "pipe:1.gif", "{seed}.mov", "a?b#c.WebM"}) {
    run(kBrief + "-o " + quote(name));
    EXPECT_THAT(list(), ElementsAre(std::filesystem::path(name).filename().string()));
    EXPECT_EQ(video(name)["nb_read_frames"], "6") << name;
    must("rm " + quote(name));
  }
  run(kBrief + "-o '100%d done/'");
  EXPECT_EQ(list("100%d done").size(), 6U);
  run("still --size 64x80 -o '%d.png'");
  EXPECT_TRUE(exists("%d.png"));
}

TEST_F(Formats, TheNameOrTheFlagTellsTheFormat) {
  EXPECT_THAT(refused(kBrief + "-o x.png"), AllOf(HasSubstr("still"), HasSubstr("%05d")));
  EXPECT_THAT(refused(kBrief + "-o x.avi"), HasSubstr("--format"));
  run(kBrief + "--format gif -o x.avi");
  EXPECT_TRUE(read("x.avi").starts_with("GIF89a"));
}

TEST_F(Formats, StaleFramesAreNamedAndKept) {
  EXPECT_THAT(run(kSmallRender + "--fps 20 --duration 1 -o f/").err, Not(HasSubstr("left over")));
  EXPECT_THAT(run(kSmallRender + "--fps 10 --duration 1 -o f/").err,
              HasSubstr("10 frames left over"));
  EXPECT_EQ(list("f").size(), 20U);
}

TEST_F(Formats, GifKeepsTimeAndStoresOnlyChanges) {
  const Outcome outcome = run(kSmallRender + "--fps 60 --duration 3 --drag none -o a.gif");
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("notice:"), HasSubstr("50 fps")));
  const std::vector<int> delays = gif_delays(read("a.gif"));
  EXPECT_EQ(delays.size(), 150U);
  EXPECT_EQ(sum(delays), 300);
  EXPECT_THAT(delays, Each(Ge(2)));
  const std::vector<GifFrame> stored = gif_frames(read("a.gif"));
  for (std::size_t i = 1; i < stored.size(); ++i) {
    EXPECT_LT(stored[i].width * stored[i].height, 160 * 200) << i;
  }
}

TEST_F(Formats, AGifOfManyColoursNeedsLittleAddressSpace) {
  if (shell("grep -q '__[at]san_init' <(nm $(command -v letterstrings))").status == 0)
    GTEST_SKIP() << "a sanitizer reserves more than the limit";
  must("ffmpeg -v error -f lavfi -i nullsrc=s=200x200,format=gbrp,geq=X:Y:128 -frames:v 1 all.png");
  must(
      "ulimit -v 1000000 && letterstrings render --backdrop all.png --set look.dim=0 "
      "--size 200x200 --duration 0.1 -j 1 -o a.gif");
}

TEST_F(Formats, ATraceListsItsWarningsInItsJson) {
  EXPECT_THAT(run("trace --var unused=1 --duration 0.1 -o t.jsonl --json").out,
              HasSubstr("nothing in the clip uses the var"));
}

TEST_F(Formats, GifNeverShimmers) {
  for (const std::string theme : {"paper", "night"}) {
    const std::string scene = kSmallRender + "--fps 10 --duration 1 --theme " + theme;
    run(scene + " -o a.gif");
    run(scene + " -o %d.png");
    const std::vector<Picture> gif = decode("a.gif");
    const std::vector<Picture> exact = decode("%d.png");
    ASSERT_EQ(gif.size(), exact.size());
    for (std::size_t i = 1; i < gif.size(); ++i) {
      EXPECT_GT(psnr(gif[i], exact[i]), 35);
      int shimmering = 0;
      for (std::size_t at = 0; at < gif[i].rgba.size(); at += 4) {
        const auto same = [&](const std::vector<Picture>& clip) {
          return clip[i].rgba.compare(at, 4, clip[i - 1].rgba, at, 4) == 0;
        };
        shimmering += same(exact) && !same(gif) ? 1 : 0;
      }
      EXPECT_EQ(shimmering, 0) << theme << ' ' << i;
    }
  }
}

TEST_F(Formats, GifKeepsFlatColoursThatAreNearlyAlike) {
  write("reds.svg", R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="-2 -2 13 13">
    <path d="M0 0h3v9H0z" fill="#e8204e"/><path d="M3 0h3v9H3z" fill="#e6194b"/>
    <path d="M6 0h3v9H6z" fill="#e41c46"/></svg>)");
  const std::string scene = "render --shape-file reds.svg --preset readme --frames 0-0 ";
  run(scene + "--quality draft -o a.gif");
  run(scene + "--format png -o %d.png");
  const Picture exact = decode("0.png").at(0);
  const Picture gif = decode("a.gif").at(0);
  std::map<std::array<int, 4>, std::vector<int>> places;
  for (int i = 0; i < 560 * 700; ++i) places[exact.at(i % 560, i / 560)].push_back(i);
  std::erase_if(places, [](const auto& entry) { return entry.second.size() < 10'000; });
  EXPECT_EQ(places.size(), 4);  // The paper, and the ground of each stripe.
  for (const auto& [color, all] : places) EXPECT_EQ(gif.at(all[0] % 560, all[0] / 560), color);
}

TEST_F(Formats, GifKeepsColoursThatShowOnlyBriefly) {
  // The palette is made from a frame of each second, and the hold falls between two of them.
  write("hold.drag", "wait 1.1s\ngrab middle in 0.1s\nwait 0.5s\nrelease\n");
  for (const auto& [flags, wanted] :
       {std::pair{"--kind rope --set look.held=#00ff00 --set look.cord_width=30",
                  std::array{0, 255, 0, 255}},
        {"--theme blueprint --set text.size=60 --set text.weight=bold", {0xff, 0xd8, 0x4d, 255}},
        {"--caption . --set caption.color=#c000c0 --set caption.size=2 --quality draft",
         {0xc0, 0, 0xc0, 255}}}) {
    SCOPED_TRACE(flags);
    const std::string scene =
        fmt::format("render --size 200x240 --fps 2 --duration 24 --drag hold.drag {} ", flags);
    run(scene + "-o a.gif");
    run(scene + "--frames 3-3 -o %d.png");
    const Picture exact = decode("3.png").at(0);
    const Picture gif = decode("a.gif").at(3);
    int drawn = 0;
    int kept = 0;
    for (int i = 0; i < 200 * 240; ++i) {
      if (exact.at(i % 200, i / 200) != wanted) continue;
      ++drawn;
      kept += gif.at(i % 200, i / 200) == wanted ? 1 : 0;
    }
    EXPECT_GT(drawn, 0);
    EXPECT_EQ(kept, drawn);
  }
}

const std::string kRedOnClear =
    kSmallRender + "--fps 5 --duration 1 --drag none --background transparent --ink red " +
    "--set look.pin=red ";

TEST_F(Formats, AlphaIsStraight) {
  run(kRedOnClear + "-o %d.png");
  const Picture exact = decode("%d.png").at(4);
  for (const auto& [name, slack] : {std::pair{"%d.png", 0}, {"a.mov", 4}, {"a.webm", 12}}) {
    SCOPED_TRACE(name);
    run(kRedOnClear + "-o " + name);
    const Picture frame = decode(name).at(4);
    // VP9's alpha is lossy, like its colour, and may be one level in 255 off.
    const int haze = std::string_view(name) == "a.webm" ? 1 : 0;
    EXPECT_LE(std::max({frame.at(0, 0)[3], frame.at(159, 0)[3], frame.at(159, 199)[3]}), haze);
    int edges = 0;
    int off_red = 0;
    int off_alpha = 0;
    for (int i = 0; i < 160 * 200; ++i) {
      const int alpha = exact.at(i % 160, i / 160)[3];
      if (alpha < 16 || alpha > 240) continue;
      const auto [r, g, b, a] = frame.at(i % 160, i / 160);
      ++edges;
      off_red = std::max({off_red, 255 - r, g, b});
      off_alpha += std::abs(a - alpha);
    }
    ASSERT_GT(edges, 100);
    EXPECT_LE(off_red, slack);
    EXPECT_LE(off_alpha / edges, slack);
  }
}

TEST_F(Formats, ProResFramesHaveTheVersionThatAllowsAlpha) {
  for (const char* way : {"-o a.mov", "--format mov -o - > a.mov"}) {
    run(kRedOnClear + way);
    const std::string file = read("a.mov");
    std::vector<int> versions;
    for (std::size_t at = 0; (at = file.find("icpf", at + 1)) != std::string::npos;) {
      versions.push_back(file.at(at + 7));
    }
    EXPECT_THAT(versions, ElementsAre(1, 1, 1, 1, 1)) << way;
    EXPECT_EQ(decode("a.mov").at(0).at(0, 0)[3], 0) << way;
  }
}

TEST_F(Formats, GifHasOneBitOfAlphaAndLeavesNoTrails) {
  run(kRedOnClear + "-o %d.png");
  run(kRedOnClear + "-o a.gif");
  const std::vector<Picture> exact = decode("%d.png");
  const std::vector<Picture> gif = decode("a.gif");
  ASSERT_EQ(gif.size(), 5U);
  for (std::size_t frame = 0; frame < gif.size(); ++frame) {
    int wrong = 0;
    for (int i = 0; i < 160 * 200; ++i) {
      const auto pixel = gif[frame].at(i % 160, i / 160);
      // A pixel that is between a quarter and a half covered may go either way.
      const int alpha = exact[frame].at(i % 160, i / 160)[3];
      const bool right =
          pixel[3] == 0 ? alpha < 128 : alpha >= 64 && pixel == std::array{255, 0, 0, 255};
      wrong += right ? 0 : 1;
    }
    EXPECT_EQ(wrong, 0) << "frame " << frame;
  }
}

TEST_F(Formats, OpaqueFormatsRefuseAlpha) {
  for (const char* name : {"a.mp4", "a.y4m"}) {
    EXPECT_THAT(refused(kRedOnClear + "-o " + name), HasSubstr("png, gif, webm, mov"));
  }
  EXPECT_THAT(list(), IsEmpty());
}

TEST_F(Formats, Mp4SuitsUploadSites) {
  for (const char* quality : {"draft", "good", "best"}) {
    SCOPED_TRACE(quality);
    run(kSmallRender + "--fps 30 --duration 1 -o a.mp4 --quality " + quality);
    expect_upload_profile("a.mp4");
  }
  must("ffmpeg -v error -f lavfi -i sine=d=2 tone.wav");
  run(kSmallRender + "--fps 30 --duration 1 --audio tone.wav -o a.mp4");
  expect_upload_profile("a.mp4");
  const Json sound = probe("a.mp4")["streams"].at(1);
  EXPECT_EQ(sound["codec_name"], "aac");
  EXPECT_EQ(sound["profile"], "LC");
  EXPECT_EQ(sound["sample_rate"], "48000");
}

TEST_F(Formats, PipesCarryTheSameFrames) {
  must("mkfifo pipe");
  for (const std::string format : {"mp4", "y4m", "gif", "webm", "mov", "png"}) {
    SCOPED_TRACE(format);
    const std::string command = "letterstrings " + kBrief + "--format " + format;
    const std::string file = "%d." + format;
    must(fmt::format("{0} -o {1} && {0} -o - | cat > piped.{2}", command, file, format));
    must(fmt::format("timeout 120 cat pipe > named & {} -o pipe && wait $!", command));
    EXPECT_TRUE(read("named") == read("piped." + format));
    if (format == "png") {
      EXPECT_TRUE(must("cat [0-5].png") == read("piped.png"));
      continue;
    }
    EXPECT_EQ(decode("piped." + format), decode(file));
    EXPECT_EQ(video("piped." + format)["start_pts"], 0);
  }
  EXPECT_THAT(boxes("piped.mp4"), HasSubstr("moof"));
  run("still --size 64x80 -o a.png");
  EXPECT_TRUE(run("still --size 64x80 -o - | cat").out == read("a.png"));
}

TEST_F(Formats, OnlyAPipedMp4NeedsAnEditListToStartOnTime) {
  run(kBrief + "-o file.mp4");
  run(kBrief + "--format mp4 -o - > piped.mp4");
  EXPECT_THAT(boxes("file.mp4"), Not(HasSubstr("elst")));
  EXPECT_THAT(boxes("piped.mp4"), HasSubstr("elst"));
  for (const char* name : {"file.mp4", "piped.mp4"}) EXPECT_EQ(video(name)["start_pts"], 0) << name;
}

TEST_F(Formats, Y4mIsAHeaderAndRawFrames) {
  run(kSmallRender + "--fps 29.97 --duration 0.1 -o a.y4m");
  const std::string file = read("a.y4m");
  EXPECT_TRUE(file.starts_with("YUV4MPEG2 W160 H200 F30000:1001 Ip A1:1 C420"));
  EXPECT_EQ(file.size() - file.find('\n') - 1, 3U * (6 + 160 * 200 * 3 / 2));
}

TEST_F(Formats, PresetsSetSizeAndRateUnlessAFlagDoes) {
  const auto checked = [&](const std::string& flags) {
    const Json result = Json::parse(run("check --json --duration 3 " + flags).out);
    return fmt::format("{}x{} at {}", result["width"].dump(), result["height"].dump(),
                       result["fps"].dump());
  };
  for (const auto& [flags, wanted] : {std::pair{"--preset reels", "1080x1920 at 60"},
                                      {"--preset tiktok", "1080x1920 at 60"},
                                      {"--preset shorts", "1080x1920 at 60"},
                                      {"--preset youtube", "1920x1080 at 60"},
                                      {"--preset x", "720x720 at 60"},
                                      {"--preset linkedin", "1080x1350 at 60"},
                                      {"--preset github", "720x900 at 60"},
                                      {"--preset readme", "560x700 at 25"},
                                      {"--preset square", "1080x1080 at 60"},
                                      {"--fps 30 --preset x --size 1280x720", "1280x720 at 30"}}) {
    EXPECT_EQ(checked(flags), wanted) << flags;
  }
  run(kBrief + "--preset readme --no-loop -o a.mp4");
  EXPECT_EQ(video("a.mp4")["codec_name"], "h264");
}

TEST_F(Formats, PresetsWarnOfTheSitesLimits) {
  EXPECT_THAT(run("check --preset reels --duration 2").err, HasSubstr("under the limit of 3 s"));
  EXPECT_THAT(run("check --preset shorts --no-loop --drag none --duration 181").err,
              HasSubstr("over the limit of 180 s"));
  EXPECT_THAT(run("check --preset tiktok --fps 20").err, HasSubstr("under the limit of 23 fps"));
  EXPECT_THAT(run("check --preset x --fps 120").err, HasSubstr("over the limit of 60 fps"));
  const std::string big = "render --preset github --duration 0.2 -o a.y4m";
  EXPECT_THAT(refused(big + " --strict"), HasSubstr("over the limit of 10 MB"));
  EXPECT_THAT(list(), IsEmpty());
  EXPECT_THAT(run(big).err, AllOf(HasSubstr("warning:"), HasSubstr("over the limit of 10 MB")));
}

TEST_F(Formats, PresetsWarnOfTooManyGifFramesAndTooLargeAPicture) {
  const std::string check = "check --preset x --no-loop --drag none --fps 50 ";
  for (const auto& [flags, wanted] :
       {std::pair{"--format gif --duration 7.02", "351 frames is over the limit of 350"},
        {"--duration 1 --size 1920x1080", "1920x1080 is over the limit of 1280x1024"},
        {"--duration 1 --size 720x1282", "720x1282 is over the limit of 1024x1280"},
        {"--duration 1 --scale 1.5", "1080x1080 is over the limit of 1280x1024"}}) {
    EXPECT_THAT(refused(check + "--strict " + flags), HasSubstr(wanted));
  }
  for (const char* flags : {"--format gif --duration 7", "--duration 8 --size 720x1280",
                            "--duration 1 --size 1280x1024"}) {
    EXPECT_THAT(run(check + flags).err, Not(HasSubstr("warning"))) << flags;
  }
}

TEST_F(Formats, ReadmePresetGivesASmallLoopingGif) {
  run("render --preset readme --strict");
  const std::string gif = read("letterstrings.gif");
  EXPECT_LT(gif.size(), 3'000'000U);
  EXPECT_NE(gif.find(std::string("NETSCAPE2.0\3\1\0\0", 15)), std::string::npos);
  EXPECT_EQ(gif_delays(gif), std::vector<int>(200, 4));
  EXPECT_EQ(gif_frames(gif).at(0).width, 560);
}

TEST_F(Formats, BytesDoNotFollowCoresOrJobs) {
  const std::string one_core =
      "taskset -c \"$(taskset -cp $$ | grep -oE '[0-9]+$')\" letterstrings ";
  for (const std::string format : {"mp4", "webm", "mov", "gif"}) {
    const std::string scene = fmt::format("render --size 320x400 --duration {} -o a.{}",
                                          format == "mp4" ? 1 : 0.15, format);
    must(one_core + scene);
    const std::string alone = read("a." + format);
    for (const char* jobs : {" --jobs 1", " --jobs 5"}) {
      run(scene + jobs);
      EXPECT_TRUE(read("a." + format) == alone) << format << jobs;
    }
  }
}

TEST_F(Formats, AMissingCodecIsNamedBeforeAnyWork) {
  write("shim.cpp", "extern \"C\" void* avcodec_find_encoder_by_name(const char*) { return 0; }");
  must("c++ -shared -fPIC -o ../shim.so shim.cpp && rm shim.cpp");
  const std::string program =
      "ASAN_OPTIONS=$ASAN_OPTIONS:verify_asan_link_order=0 LD_PRELOAD=../shim.so letterstrings ";
  for (const auto& [format, codec] :
       {std::pair{"mp4", "libx264"}, {"webm", "libvpx-vp9"}, {"mov", "prores"}, {"gif", "GIF"}}) {
    for (const char* command : {"render -o new/a.", "batch --seeds 1-3 -o new/{seed}."}) {
      const Outcome outcome = shell(program + command + format + " --fps 25");
      EXPECT_EQ(outcome.status, 1);
      EXPECT_THAT(outcome.err, HasSubstr(codec));
      EXPECT_EQ(std::count(outcome.err.begin(), outcome.err.end(), '\n'), 1) << outcome.err;
      EXPECT_THAT(list(), IsEmpty());
    }
  }
}

}  // namespace
}  // namespace letterstrings::test
