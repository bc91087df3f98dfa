/// Recordings as they come, on cards and as backdrops, through the real program.
#include <fmt/ranges.h>
#include "support/chromium.h"
#include "support/colors.h"

namespace letterstrings::test {
namespace {

/// Each frame shows its own time in hundredths of a second, as 13 bars for the bits.
std::string clock(double seconds, int rate = 25) {
  return fmt::format(
      "-f lavfi -i "
      "\"color=s=26x2:r={}:d={},format=gray,geq='255*gt(bitand(round(T*100),pow(2,floor(X/2))),0)',"
      "scale=208:112:flags=neighbor,setsar=1,format=yuv420p\"",
      rate, seconds);
}

double time_shown(const Picture& picture, const Rect& box) {
  int hundredths = 0;
  for (int bit = 0; bit < 13; ++bit) {
    const Pixel bar =
        picture.at(int(box.left + (bit + 0.5) / 13 * box.width()), int(box.centre().y));
    hundredths |= int{luma(bar) > 128} << bit;
  }
  return hundredths / 100.0;
}

double time_shown(const Picture& picture) {
  return time_shown(picture, {0, 0, double(picture.width), double(picture.height)});
}

class Videos : public Workspace {
 protected:
  void SetUp() override {
    Workspace::SetUp();
    write("bare.drag", "start empty\n");
  }

  void make(const std::string& arguments) const {
    must("ffmpeg -v error -y " + arguments + " 2>&1");
  }

  /// The arguments for a clip that shows the file and nothing else.
  static std::string alone(const std::string& file, const std::string& size = "208x112") {
    return fmt::format("--backdrop {} --set look.dim=0 --drag bare.drag --size {} ", file, size);
  }

  [[nodiscard]] std::vector<Picture> frames_of(const std::string& arguments) const {
    must("rm -rf frames");
    run("render " + arguments + " -o frames/%d.png");
    return decode("frames/%d.png");
  }

  /// The first card's face at a tick.
  [[nodiscard]] Rect card_at(const std::string& arguments, int tick) const {
    const Json corners =
        trace(fmt::format("{} --every {}", arguments, tick)).at(1).at("cards").at(0);
    return {corners[0][0], corners[0][1], corners[2][0], corners[2][1]};
  }
};

TEST_F(Videos, EveryCodecAndContainerShowsEachFrameAtItsTime) {
  for (const auto& [name, options] : std::vector<std::pair<std::string, std::string>>{
           {"h264.mp4", "-g 12 -bf 3"},
           {"open-gop.mov", "-c:v libx265 -x265-params log-level=none:keyint=12 -tag:v hvc1"},
           {"vp8.webm", "-c:v libvpx -g 12"},
           {"vp9.webm", "-c:v libvpx-vp9 -g 12 -cpu-used 5"},
           {"av1.mkv", "-c:v libaom-av1 -g 12 -cpu-used 8"},
           {"prores.mov", "-c:v prores_ks"},
           {"a.gif", ""},
           {"late.mp4", "-output_ts_offset 7"},
           {"late.mkv", "-output_ts_offset 5000"},
           {"fragments.mp4", "-g 12 -movflags frag_keyframe+empty_moov"},
           {"odd.mp4", "-vf scale=209:113,setsar=1 -pix_fmt yuv444p"},
           {"browser.webm", "-c:v libvpx -g 12 -live 1"},
           {"no-ending", "-f mp4"}}) {
    SCOPED_TRACE(name);
    make(fmt::format("{} {} {}", clock(2), options, name));
    const std::vector<Picture> frames = frames_of(alone(name) + "--duration 2.4 --fps 25");
    // A backdrop starts over.
    for (int frame = 0; frame < 60; ++frame)
      ASSERT_NEAR(time_shown(frames.at(frame)), frame % 50 / 25.0, 1e-6) << frame;
    EXPECT_EQ(still(alone(name) + "--duration 2.4 --fps 25 --at 1.4"), frames.at(35));
  }
}

TEST_F(Videos, FramesGoByTheirTimestampsAfterAMinuteToo) {
  // Bursts of frames, with gaps of seconds between them.
  make(clock(70, 50) +
       " -vf \"select='lt(mod(t,7),1)+eq(mod(n,173),0)'\" -fps_mode vfr -g 40 gaps.mp4");
  make("-i gaps.mp4 -fps_mode vfr -c:v libvpx -g 40 -live 1 gaps.webm");
  make("-i gaps.mp4 -fps_mode vfr gaps.gif");
  for (const std::string name : {"gaps.mp4", "gaps.webm", "gaps.gif"}) {
    const std::vector<Picture> frames = frames_of(alone(name) + "--duration 68 --fps 5");
    for (int frame = 0; frame < std::ssize(frames); ++frame) {
      int recorded = 10 * frame;
      while (recorded % 350 >= 50 && recorded % 173 != 0) --recorded;
      ASSERT_NEAR(time_shown(frames[frame]), recorded / 50.0, 1e-6) << name << ' ' << frame;
    }
    EXPECT_EQ(still(alone(name) + "--duration 68 --fps 5 --at 63.4"), frames.at(317)) << name;
  }
}

TEST_F(Videos, WhatAnEditListHidesDoesNotShow) {
  make(clock(3) + " -g 50 whole.mp4");
  make("-ss 0.8 -i whole.mp4 -c copy trimmed.mp4");
  const std::vector<Picture> frames = frames_of(alone("trimmed.mp4") + "--duration 2 --fps 5");
  for (int frame = 0; frame < 10; ++frame)
    EXPECT_NEAR(time_shown(frames.at(frame)), 0.8 + frame / 5.0, 1e-6);
}

TEST_F(Videos, ACardTrimsAndHurriesItsVideoAndHoldsTheLastFrame) {
  make(clock(6) + " -g 25 a.mp4");
  write("p.drag", "card \"A\" with video \"a.mp4\", from 2s, speed 2\nwait 2s\n");
  const std::string clip = "--drag p.drag --size 240x240 --fps 30 --duration 4 ";
  const Rect box = card_at(clip, 90);
  const std::vector<Picture> frames = frames_of(clip + "--jobs 3");
  constexpr int kCaughtFrame = 13;
  for (int frame = 36; frame < 120; ++frame) {
    const double due = std::min(2 + 2 * (frame - kCaughtFrame) / 30.0, 5.96);
    ASSERT_NEAR(time_shown(frames.at(frame), box), due - 0.019, 0.021) << frame;
  }
  run("render " + clip + "--jobs 1 --frames 49-51 -o some/%d.png");
  EXPECT_EQ(decode("some/50.png").at(0), frames.at(50));
  for (const int frame : {20, 50, 110})
    EXPECT_EQ(still(clip + fmt::format("--at {}", frame / 30.0)), frames.at(frame)) << frame;
}

TEST_F(Videos, AKnitAndAPushShowTheSameFramesAloneAsInTheirClip) {
  make("-f lavfi -i testsrc2=320x180:25:d=4 -g 20 a.mp4");
  write("a.md",
        "## A\n<video controls><source src=\"a.mp4\"><source src=\"a.webm\"></video>\n\n"
        "<!-- with enter knit, focus 20% 20% -->\n");
  write("p.drag", "cards\n");
  const std::string clip = "--storyboard a.md --drag p.drag --size 240x240 --fps 10 --duration 4 ";
  const std::vector<Picture> frames = frames_of(clip + "--jobs 2");
  for (const int frame : {7, 14, 22, 35}) {
    EXPECT_NE(frames.at(frame), frames.at(frame + 1));
    EXPECT_EQ(still(clip + fmt::format("--at {}", frame / 10.0)), frames.at(frame)) << frame;
  }
}

TEST_F(Videos, ACardLastsAsLongAsItsVideoUpToALimit) {
  make(clock(20) + " a.mp4");
  const auto check = [&](const std::string& styles) {
    write("p.drag", "card \"A\" with video \"a.mp4\"" + styles + "\ncard none\n");
    const Outcome said = run("check --drag p.drag --cues");
    return std::pair(std::stod(said.out.substr(said.out.rfind('\n', said.out.size() - 2))),
                     said.err);
  };
  const auto [whole, notice] = check("");
  EXPECT_NEAR(whole, 15.43, 0.01);
  EXPECT_THAT(notice, HasSubstr("p.drag:1:21: the video is cut after 15.0 s of its 20.0 s"));
  const auto [hurried, silence] = check(", speed 2, from 4s");
  EXPECT_NEAR(hurried, 8.43, 0.01);
  EXPECT_THAT(silence, Not(HasSubstr("is cut")));
}

TEST_F(Videos, AChangelogsRecordingIsItsItemsCard) {
  make(clock(3) + " demo.mp4");
  write("broken.mp4", "not yet");
  write("CHANGES.md",
        "## 2.0\n- Drag to reorder\n\n  <video src=\"demo.mp4\"></video>\n- Dark mode\n\n  "
        "![](broken.mp4)\n");
  const Outcome said = run("check --template release --shape heart --changelog CHANGES.md --cards");
  EXPECT_THAT(said.out, HasSubstr("## Drag to reorder\n\n![](demo.mp4)\n\n## Dark mode\n"));
  EXPECT_THAT(said.err,
              HasSubstr("not an MP4, MOV, WebM, MKV or GIF video; its item goes without"));
}

TEST_F(Videos, RotationAndPixelAspectAreHonoured) {
  make("-f lavfi -i color=blue:160x80:d=2,drawbox=0:0:80:40:red:fill flat.mp4");
  make("-i flat.mp4 -vf setsar=1/2 narrow.mp4");
  // Newer releases of ffmpeg have another way to say it.
  must(
      "ffmpeg -v quiet -display_rotation 90 -i flat.mp4 -c copy turned.mp4 || "
      "ffmpeg -v error -i flat.mp4 -c copy -metadata:s:v rotate=90 turned.mp4");
  for (const auto& [name, aspect, red] : {std::tuple{"flat.mp4", 2.0, Vec2{0.25, 0.25}},
                                          {"narrow.mp4", 1.0, {0.25, 0.25}},
                                          {"turned.mp4", 0.5, {0.25, 0.75}}}) {
    write("p.drag", fmt::format("card \"A\" with video \"{}\"\n", name));
    const Rect box = card_at("--drag p.drag --size 600x600", 90);
    const Picture seen = still("--drag p.drag --size 600x600 --at 1.5");
    const Rect mark = box_of_color(seen, {255, 0, 0});
    Rect whole = box_of_color(seen, {0, 0, 255});
    whole.enclose(mark);
    EXPECT_TRUE(whole.width() <= box.width() && whole.height() <= box.height()) << name;
    EXPECT_NEAR(whole.width() / whole.height(), aspect, 0.05) << name;
    EXPECT_NEAR((mark.centre().x - whole.left) / whole.width(), red.x, 0.03) << name;
    EXPECT_NEAR((mark.centre().y - whole.top) / whole.height(), red.y, 0.03) << name;
  }
}

TEST_F(Videos, FlatColoursAreThoseThatChromiumShows) {
  const std::vector<std::string> colors = {"e8eaed", "202124", "808080",
                                           "c8503c", "46a06e", "5a82b4"};
  std::string bars = "color=black:96x32:d=1,format=rgb24";
  for (std::size_t i = 0; i < colors.size(); ++i)
    bars += fmt::format(",drawbox={}:0:16:32:0x{}:fill", 16 * i, colors[i]);
  make("-f lavfi -i " + bars + " -frames:v 1 bars.png");
  const auto tagged = [](const char* matrix, const char* range, const char* primaries,
                         const char* transfer, const char* format) {
    // The tags go on the frames, since FFmpeg 7.1 ignores -color_primaries and -color_trc here.
    return fmt::format(
        "-vf scale=out_color_matrix={0}:out_range={1},format={4},"
        "setparams=colorspace={0}:range={1}:color_primaries={2}:color_trc={3}",
        matrix, range, primaries, transfer, format);
  };
  const std::vector<std::pair<std::string, std::string>> files = {
      {"usual.mp4", tagged("bt709", "tv", "bt709", "bt709", "yuv420p")},
      {"full.mp4", tagged("bt709", "pc", "bt709", "iec61966-2-1", "yuv420p")},
      {"old.mp4", tagged("smpte170m", "tv", "smpte170m", "smpte170m", "yuv420p")},
      {"android.mp4", tagged("smpte170m", "pc", "bt470bg", "smpte170m", "yuv420p")},
      {"untagged.mp4", "-pix_fmt yuv420p"},
      {"untagged-hd.mp4", "-vf scale=2160:720:flags=neighbor -pix_fmt yuv420p"},
      {"untagged.webm", "-c:v libvpx -b:v 1M -pix_fmt yuv420p"},
      {"p3.mp4", tagged("bt709", "tv", "smpte432", "iec61966-2-1", "yuv420p")},
      {"p3-709.mp4", tagged("bt709", "tv", "smpte432", "bt709", "yuv420p")},
      {"ten-bits.webm", tagged("bt709", "tv", "bt709", "bt709", "yuv420p10le")}};
  write("page.html", "<video muted loop></video>");
  Chromium chromium(folder());
  chromium.open("file://" + (folder() / "page.html").string());
  for (const auto& [name, options] : files) {
    make(fmt::format("-loop 1 -i bars.png -t 0.2 {} -crf 4 {}", options, name));
    // Without a GPU, Chromium honours a video's primaries on a canvas, but not on the page.
    const std::vector<int> row = chromium.evaluate(R"(
      const video = document.querySelector("video");
      video.src = ")" + name + R"(";
      await video.play();
      await new Promise(shown => video.requestVideoFrameCallback(shown));
      const canvas = new OffscreenCanvas(96, 32).getContext("2d");
      canvas.drawImage(video, 0, 0, 96, 32);
      return [...canvas.getImageData(0, 16, 96, 1).data])");
    const Picture ours = still(alone(name, "96x32") + "--at 0");
    for (int x = 8; x < 96; x += 16) {
      Pixel theirs = {row[4 * x], row[4 * x + 1], row[4 * x + 2], 255};
      // Without a GPU, its matrix for blue is also a twentieth too weak, which costs one more
      // level.
      theirs[2] += std::clamp(ours.at(x, 16)[2] - theirs[2], -1, 1);
      EXPECT_LE(levels_apart(ours.at(x, 16), theirs), 3)
          << name << fmt::format(": {} and {}", ours.at(x, 16), theirs);
    }
  }
}

TEST_F(Videos, AColourTagThatStandsForNothingCountsAsNone) {
  make("-f lavfi -i testsrc2=96x64:d=0.2 -c:v libvpx -colorspace bt709 a.webm");
  const auto with_matrix = [&](char number) {
    std::string bytes = read("a.webm");
    bytes.at(bytes.find("\x55\xb1\x81\x01") + 3) = number;
    write("b.webm", bytes);
    return still(alone("b.webm", "96x64") + "--at 0");
  };
  const Picture untagged = with_matrix(2);
  EXPECT_NE(with_matrix(1), untagged);
  EXPECT_EQ(with_matrix('\x8d'), untagged);
}

TEST_F(Videos, WordsCanBeReadOverAnyFrameOfABackdrop) {
  make("-f lavfi -i \"color=black:64x64:d=4,drawbox=0:0:64:64:white:fill:enable='gt(t,2)'\" a.mp4");
  for (const char* time : {"1", "3"}) {
    const Picture seen = still(fmt::format(
        "--backdrop a.mp4 --drag bare.drag --caption Hello --size 300x300 --duration 4 --at {}",
        time));
    const Rect all{0, 0, 300, 300};
    const std::vector<Pixel> pixels = pixels_in(seen, all);
    const Rect words =
        box_of_color(seen, std::ranges::max(pixels, {}, [](const Pixel& c) { return luma(c); }), 4);
    EXPECT_LT(words.height(), 60) << time;
    const auto [dark, light] =
        std::ranges::minmax(pixels_in(seen, words), {}, [](const Pixel& c) { return luma(c); });
    EXPECT_GE(luma(light) - luma(dark), 115) << time;
  }
}

TEST_F(Videos, WhatCannotBePlayedIsRefusedWithItsCauseAndNothingIsWritten) {
  make("-f lavfi -i testsrc2=160x90:25:d=4 -g 25 plain.mp4");
  make("-i plain.mp4 -c copy -movflags faststart fast.mp4 -c copy plain.mkv");
  make("-i plain.mp4 -t 0.2 -vf setparams=color_trc=smpte2084:color_primaries=bt2020 hdr.mp4");
  make("-i plain.mp4 -t 0.2 -c:v mpeg4 old.mp4");
  make("-f lavfi -i sine=d=1 sound.mp4");
  make("-f lavfi -i color=s=16x16:r=0.01:d=4000 long.mp4");
  make("-f lavfi -i color=s=5200x5000 -frames:v 1 -preset ultrafast huge.mp4");
  must(
      "for f in plain.mp4 fast.mp4 plain.mkv; do head -c $(($(stat -c %s $f) * 2 / 3)) $f > "
      "cut-$f; done; : > empty.mp4");
  write("list.mp4", "ffconcat version 1.0\nfile plain.mp4\n");
  for (const auto& [styles, cause] : std::vector<std::pair<std::string, std::string>>{
           {"cut-plain.mp4", "cut short, or its recording was never finished"},
           {"cut-fast.mp4", "cut short: the file ends after 2."},
           {"cut-plain.mkv", "cut short: the file ends after 2."},
           {"hdr.mp4", "HDR"},
           {"old.mp4", "codec is mpeg4"},
           {"sound.mp4", "no video in it"},
           {"long.mp4", "limit of one hour"},
           {"huge.mp4", "limit of 25 megapixels"},
           {"empty.mp4", "not an MP4"},
           {"list.mp4", "not an MP4"},
           {"missing.mp4", "missing.mp4: cannot read"},
           {"plain.mp4, from 5s", "past the end of the video, which lasts 4.00 s"}}) {
    write("p.drag", "card \"A\" with video " + styles + "\n");
    EXPECT_THAT(refused("render --drag p.drag --size 64x64 -o out/%d.png"),
                testing::AllOf(HasSubstr("p.drag:1:"), HasSubstr(cause)));
    EXPECT_FALSE(exists("out")) << styles;
  }
}

TEST_F(Videos, ARecordingThatBreaksOffPlaysAsFarAsItGoes) {
  make(clock(4) + " -c:v libvpx -g 25 -live 1 whole.webm");
  must("head -c $(($(stat -c %s whole.webm) * 2 / 3 + 1)) whole.webm > a.webm");
  const std::vector<Picture> frames = frames_of(alone("a.webm") + "--duration 2 --fps 5");
  for (int frame = 0; frame < 10; ++frame)
    EXPECT_NEAR(time_shown(frames.at(frame)), frame / 5.0, 1e-6);
}

}  // namespace
}  // namespace letterstrings::test
