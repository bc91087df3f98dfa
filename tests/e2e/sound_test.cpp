#include <algorithm>
#include <cmath>
#include <cstring>

#include "support/workspace.h"

namespace letterstrings::test {
namespace {

constexpr double kRate = 48000;
constexpr double kAacFrame = 1024 / kRate;
const std::string kSoundClip = "render --size 32x40 --fps 10 --drag none ";

/// One channel of a clip's sound, on the clip's clock.
struct Track {
  double start = 0;
  std::vector<float> samples;

  [[nodiscard]] double end() const { return start + static_cast<double>(samples.size()) / kRate; }
  [[nodiscard]] float at(double seconds) const {
    return samples.at(std::lround((seconds - start) * kRate));
  }
  /// The amplitude of a tone, over the next 20 ms.
  [[nodiscard]] double level(double from) const {
    double squares = 0;
    for (int i = 0; i < 960; ++i) squares += std::pow(at(from + i / kRate), 2);
    return std::sqrt(squares / 480);
  }
  [[nodiscard]] int cycles(double from, double to) const {
    int count = 0;
    for (int i = 0; i < (to - from) * kRate; ++i) {
      count += at(from + i / kRate) < 0 && at(from + (i + 1) / kRate) >= 0 ? 1 : 0;
    }
    return count;
  }
  [[nodiscard]] double click() const {
    const auto loud = std::find_if(samples.begin(), samples.end(), [](float s) { return s > 0.3; });
    return start + static_cast<double>(loud - samples.begin()) / kRate;
  }
};

class Sound : public Workspace {
 protected:
  /// `channels` are expressions of the time t, with | between them.
  void record(const std::string& name, const std::string& channels, double seconds,
              int rate = 48000) const {
    must(fmt::format("ffmpeg -v error -y -f lavfi -i \"aevalsrc='{}':s={}:d={}\" {}", channels,
                     rate, seconds, name));
  }
  void tone(const std::string& name, double seconds, int rate = 48000) const {
    record(name, "0.5*sin(2*PI*500*t)|0.5*sin(2*PI*1000*t)", seconds, rate);
  }
  /// At half a second.
  void click(const std::string& name) const {
    record(name, "0.8*between(t,0.5,0.502)|0.8*between(t,0.5,0.502)", 1);
  }

  [[nodiscard]] Track listen(const std::string& name, int channel = 0) const {
    const std::string bytes = must(
        fmt::format("ffmpeg -v error -i {} -vn -af 'pan=mono|c0=c{}' -f f32le -", name, channel));
    Track track{.samples = std::vector<float>(bytes.size() / sizeof(float))};
    std::memcpy(track.samples.data(), bytes.data(), bytes.size());
    const Json frames = Json::parse(
        must("ffprobe -v error -select_streams a -show_entries frame=pts_time -of json " + name));
    track.start = std::stod(frames["frames"].at(0)["pts_time"].get<std::string>());
    return track;
  }
};

TEST_F(Sound, ReadsEveryFormat) {
  for (const std::string name : {"a.wav", "a.mp3", "a.aac", "a.m4a", "a.opus", "a.flac"}) {
    SCOPED_TRACE(name);
    tone(name, 1);
    run(kSoundClip + "--duration 1 -o a.mov --audio " + name);
    const Track left = listen("a.mov");
    EXPECT_NEAR(left.level(0.5), 0.5, 0.05);
    EXPECT_NEAR(left.cycles(0.2, 0.8), 300, 1);
  }
}

TEST_F(Sound, ASourcesOwnPrimingIsDropped) {
  for (const std::string name : {"a.mp3", "a.m4a", "a.opus", "a.flac"}) {
    click(name);
    run(kSoundClip + "--duration 1 -o a.mov --audio " + name);
    EXPECT_NEAR(listen("a.mov").click(), 0.5, 0.002) << name;
  }
}

TEST_F(Sound, NeverChangesTheLength) {
  for (const double seconds : {1, 10}) {
    tone("a.wav", seconds);
    for (const std::string name : {"a.mp4", "a.webm", "a.mov"}) {
      SCOPED_TRACE(fmt::format("{} s in {}", seconds, name));
      run(kSoundClip + "--duration 3 --audio a.wav -o " + name);
      const Json file = probe(name);
      EXPECT_EQ(file["streams"][0]["nb_read_frames"], "30");
      EXPECT_NEAR(std::stod(file["format"]["duration"].get<std::string>()), 3, kAacFrame);
      const Track track = listen(name);
      EXPECT_NEAR(track.end(), 3, kAacFrame);
      EXPECT_NEAR(track.level(2), seconds > 3 ? 0.5 : 0, 0.05);
    }
  }
}

TEST_F(Sound, AClickIsInTimeWithThePicture) {
  click("a.wav");
  for (const char* format : {"mp4", "webm", "mov"}) {
    for (const char* way : {"-o ", "-o - > "}) {
      SCOPED_TRACE(fmt::format("{}{}", way, format));
      run(fmt::format("{}--duration 1 --audio a.wav --format {} {}clip", kSoundClip, format, way));
      EXPECT_EQ(probe("clip")["streams"][0]["start_pts"], 0);
      EXPECT_NEAR(listen("clip").click(), 0.5, 0.002);
    }
  }
}

TEST_F(Sound, StartSkipsOrDelays) {
  click("a.wav");
  for (const auto& [flags, wanted] : {std::pair{"--set audio.start=200ms", 0.3},
                                      {"--set audio.start=-0.25", 0.75},
                                      {"--frames 2-9", 0.3}}) {
    run(kSoundClip + "--duration 1 --audio a.wav -o a.mp4 " + flags);
    EXPECT_NEAR(listen("a.mp4").click(), wanted, 0.002) << flags;
  }
  EXPECT_THAT(run(kSoundClip + "--duration 1 --audio a.wav --set audio.start=5 -o a.mp4").err,
              HasSubstr("past the end of the sound"));
}

TEST_F(Sound, AVideosSoundThatStartsLateStaysLate) {
  click("a.wav");
  for (const std::string video : {"v.mp4", "-c:a pcm_s16le v.mov", "-c:a flac v.mkv", "v.webm",
                                  "-output_ts_offset 30 -c:a flac v.mkv"}) {
    must("ffmpeg -v error -y -f lavfi -i color=s=32x32:d=2 -itsoffset 0.7 -i a.wav " + video);
    for (const double start : {0.0, 0.3, 1.0}) {
      run(fmt::format("{}--duration 2 --audio {} --set audio.start={} -o a.mov", kSoundClip,
                      video.substr(video.find("v.")), start));
      EXPECT_NEAR(listen("a.mov").click(), 1.2 - start, 0.01) << video << " from " << start;
    }
  }
}

TEST_F(Sound, AGapInTheSoundIsSilence) {
  click("a.wav");
  for (const std::string name : {"gap.m4a", "gap.mka", "gap.webm"}) {
    must("ffmpeg -v error -i a.wav -af 'asetpts=PTS+gt(T\\,0.2)*0.6/TB' " + name);
    run(kSoundClip + "--duration 2 -o a.mov --audio " + name);
    EXPECT_NEAR(listen("a.mov").click(), 1.1, 0.01) << name;
  }
}

TEST_F(Sound, WhatTheClockSaysBeforeAnythingPlaysIsNoDelay) {
  click("a.wav");
  must("ffmpeg -v error -i a.wav -output_ts_offset 30 -c:a flac a.mka");
  // With no edit list, the first packet of sound is stretched up to the first picture, at 0.4 s.
  must("ffmpeg -v error -f lavfi -i color=s=32x32:d=2:r=5 -i a.wav -use_editlist 0 v.mp4");
  for (const std::string name : {"a.mka", "v.mp4"}) {
    run(kSoundClip + "--duration 1 -o a.mov --audio " + name);
    EXPECT_NEAR(listen("a.mov").click(), 0.5, kAacFrame + 0.002) << name;
  }
}

TEST_F(Sound, FadesOutAtTheEndOfTheClip) {
  tone("a.wav", 4);
  run(kSoundClip + "--duration 2 --audio a.wav --set audio.fade=1s -o a.mov");
  const Track track = listen("a.mov");
  EXPECT_NEAR(track.level(0.9), 0.5, 0.01);
  EXPECT_NEAR(track.level(1.49), 0.25, 0.01);
  EXPECT_LT(track.level(1.97), 0.02);
}

TEST_F(Sound, ResamplingKeepsPitchAndSides) {
  for (const int rate : {8000, 44100, 96000}) {
    tone("a.wav", 1, rate);
    run(kSoundClip + "--duration 1 --audio a.wav -o a.mov");
    EXPECT_NEAR(listen("a.mov", 0).cycles(0.1, 0.9), 400, 1) << rate;
    EXPECT_NEAR(listen("a.mov", 1).cycles(0.1, 0.9), 800, 1) << rate;
  }
}

TEST_F(Sound, MonoGoesToBothSidesAtItsOwnLevel) {
  record("a.wav", "0.5*sin(2*PI*500*t)", 1, 22050);
  run(kSoundClip + "--duration 1 --audio a.wav -o a.mov");
  const Track left = listen("a.mov", 0);
  EXPECT_TRUE(left.samples == listen("a.mov", 1).samples);
  // Equal power: each side is 3 dB down.
  EXPECT_NEAR(left.level(0.5), 0.5 / std::sqrt(2), 0.01);
}

TEST_F(Sound, SurroundIsMixedDownWithoutClipping) {
  const std::string wave = "0.7*sin(2*PI*500*t)";
  std::string channels = wave;
  for (int count = 2; count <= 8; ++count) {
    channels += "|" + wave;
    if (count % 2 != 0) continue;
    record("a.wav", channels, 0.3);
    run(kSoundClip + "--duration 0.3 --set audio.fade=0 --audio a.wav -o a.mov");
    EXPECT_NEAR(listen("a.mov").level(0.1), 0.7, 0.01) << count << " channels";
  }
}

TEST_F(Sound, AClipOfOneFrameHasSoundToo) {
  tone("a.wav", 1);
  for (const std::string name : {"a.mp4", "a.webm", "a.mov"}) {
    run("render --size 32x40 --duration 0.017 --audio a.wav -o " + name);
    const Json streams = probe(name)["streams"];
    EXPECT_EQ(streams.at(0)["nb_read_frames"], "1") << name;
    EXPECT_EQ(streams.at(1)["codec_type"], "audio") << name;
  }
}

TEST_F(Sound, SilentFormatsWarn) {
  tone("a.wav", 1);
  EXPECT_THAT(run(kSoundClip + "--duration 1 --audio a.wav -o a.gif").err,
              HasSubstr("gif has no sound"));
}

TEST_F(Sound, APlaylistCannotOpenAnotherFile) {
  tone("other.mp3", 1);
  write("concat.wav", "ffconcat version 1.0\nfile other.mp3\n");
  write("hls.wav", "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nother.mp3\n#EXT-X-ENDLIST\n");
  for (const std::string name : {"concat.wav", "hls.wav"}) {
    EXPECT_THAT(refused(kSoundClip + "-o a.mp4 --audio " + name),
                HasSubstr(name + ": this is not"));
  }
  EXPECT_THAT(refused(kSoundClip + "-o a.mp4 --audio concat:other.mp3"), HasSubstr("cannot read"));
  EXPECT_FALSE(exists("a.mp4"));
}

TEST_F(Sound, UnusableFilesAreNamed) {
  tone("a.wav", 1);
  tone("a.m4a", 1);
  tone("a.flac", 1);
  write("empty.wav", "");
  write("text.mp3", "This is not a song.\n");
  write("header.wav", read("a.wav").substr(0, read("a.wav").find("data") + 8));
  write("cut.m4a", read("a.m4a").substr(0, 2000));
  write("cut.flac", read("a.flac").substr(0, 30));
  run(kSoundClip + "--duration 0.1 -o silent.mp4");
  must("mkdir folder.wav; mkfifo pipe.wav");
  for (const std::string name : {"empty.wav", "text.mp3", "header.wav", "cut.m4a", "cut.flac",
                                 "silent.mp4", "folder.wav", "pipe.wav", "absent.wav"}) {
    EXPECT_THAT(refused(kSoundClip + "-o new/a.mp4 --audio " + name), HasSubstr(name + ": "));
  }
  EXPECT_FALSE(exists("new"));
}

TEST_F(Sound, AFileCutShortPlaysAsFarAsItGoes) {
  for (const std::string name : {"a.wav", "a.mp3", "a.aac", "a.flac"}) {
    SCOPED_TRACE(name);
    tone(name, 2);
    write(name, read(name).substr(0, read(name).size() / 8 * 5 + 1));
    run(kSoundClip + "--duration 2 -o a.mov --audio " + name);
    const Track track = listen("a.mov");
    EXPECT_NEAR(track.level(0.3), 0.5, 0.05);
    EXPECT_EQ(track.level(1.9), 0);
  }
}

TEST_F(Sound, DamageInTheMiddleFailsAndKeepsTheEarlierClip) {
  tone("a.m4a", 2);
  std::string bytes = read("a.m4a");
  bytes.replace(bytes.size() / 2, 2000, 2000, '\x55');
  write("a.m4a", bytes);
  write("a.mp4", "earlier");
  EXPECT_THAT(refused(kSoundClip + "--duration 2 --audio a.m4a -o a.mp4"), HasSubstr("damaged"));
  EXPECT_TRUE(read("a.mp4") == "earlier");
  EXPECT_THAT(list(), testing::ElementsAre("a.m4a", "a.mp4"));
}

}  // namespace
}  // namespace letterstrings::test
