/// The edges of the music, seeking in it, its beat, and its share of a limit on size.
#include <algorithm>
#include <cmath>
#include <cstring>
#include <span>
#include <tuple>
#include <utility>

#include "support/workspace.h"

namespace letterstrings::test {
namespace {

class Music : public Workspace {
 protected:
  using Samples = std::vector<float>;
  static constexpr std::size_t kSecond = 48000;
  static constexpr const char* kClip = "render --size 32x40 --fps 10 --drag none ";
  /// It starts at its peak, and no step between its samples is over 0.007.
  static constexpr const char* kTone = "0.5*cos(2*PI*100*t)";

  /// `wave` is an expression of the time t; `file` may have ffmpeg's options before it.
  void compose(const std::string& file, const std::string& wave, double seconds,
               int rate = 48000) const {
    must(fmt::format("ffmpeg -v error -y -f lavfi -i \"aevalsrc='{0}|{0}':s={1}:d={2}\" {3}", wave,
                     rate, seconds, file));
  }

  [[nodiscard]] Samples left_of(const std::string& file) const {
    const std::string bytes =
        must("ffmpeg -v error -i " + file + " -vn -af 'pan=mono|c0=c0' -f f32le -");
    Samples samples(bytes.size() / sizeof(float));
    std::memcpy(samples.data(), bytes.data(), bytes.size());
    return samples;
  }

  [[nodiscard]] Samples played(const std::string& flags, const std::string& file = "a.wav") const {
    run(kClip + flags + " -o " + file);
    return left_of(file);
  }

  /// The largest step from one sample to the next, with silence before the first.
  static float largest_step(const Samples& samples) {
    float before = 0;
    float most = 0;
    for (const float sample : samples)
      most = std::max(most, std::abs(sample - std::exchange(before, sample)));
    return most;
  }

  static float peak_at(const Samples& samples, double seconds) {
    const auto first = samples.begin() + std::lround(seconds * kSecond);
    return *std::max_element(first, first + 480);
  }

  /// Drum beats at 100 a minute, and at 130 from the second `change` on.
  void compose_beats(double change, double seconds) const {
    compose("m.wav",
            fmt::format("sin(600*t)*exp(-40*if(lt(t,{0}),mod(t,0.6),mod(t-{0},60/130)))", change),
            seconds, 12000);
  }
};

TEST_F(Music, NoEdgeClicks) {
  compose("m.wav", kTone, 1.005);
  for (const char* flags :
       {"--set audio.start=0.2", "--set audio.start=-0.3",
        "--set audio.start=0.2 --set audio.fade=0", "--set audio.start=0.2 --set audio.loop=true",
        "--set audio.start=7 --set audio.loop=true"}) {
    for (const char* file : {"a.wav", "a.mp4"})
      EXPECT_LT(largest_step(played(std::string("--audio m.wav --duration 3 ") + flags, file)),
                0.03)
          << flags << " in " << file;
  }
}

TEST_F(Music, AFirstBeatAndASeamlessLoopAreLeftAlone) {
  compose("m.wav", kTone, 1);
  const Samples source = left_of("m.wav");
  const Samples clip =
      played("--audio m.wav --duration 3 --set audio.loop=true --set audio.fade=0");
  float most = 0;
  for (std::size_t i = 0; i < clip.size(); ++i)
    most = std::max(most, std::abs(clip[i] - source[i % kSecond]));
  EXPECT_LT(most, 1e-4);
  compose("m.wav", "0.8*sin(2*PI*200*t)*exp(-60*t)", 1);
  EXPECT_GT(peak_at(played("--audio m.wav --duration 1", "a.mp4"), 0.01), 0.25);
}

TEST_F(Music, AShortSongFadesOutWithANotice) {
  compose("m.wav", kTone, 2);
  const Samples clip = played("--audio m.wav --duration 4");
  EXPECT_NEAR(peak_at(clip, 1.4), 0.5, 0.02);
  EXPECT_NEAR(peak_at(clip, 1.75), 0.25, 0.02);
  EXPECT_LT(peak_at(clip, 1.98), 0.03);
  EXPECT_THAT(run("check --strict --audio m.wav --duration 4").err, HasSubstr("audio.loop"));
  for (const char* flags : {"--duration 2", "--duration 4 --set audio.loop=true"})
    EXPECT_THAT(run(std::string("check --audio m.wav ") + flags).err, Not(HasSubstr("audio.loop")));
}

TEST_F(Music, APartHasTheSamplesOfTheWhole) {
  compose("m.m4a", "0.3*cos(900*t)+0.2*random(0)", 9, 44100);
  for (const char* keys : {"", " --set audio.loop=true"}) {
    const std::string flags = std::string("--audio m.m4a --duration 8 --set audio.start=4") + keys;
    const Samples whole = played(flags);
    for (const int first : {0, 35, 48, 70}) {
      const Samples part = played(fmt::format("{} --frames {}-{}", flags, first, first + 9));
      EXPECT_TRUE(std::ranges::equal(part, std::span(whole).subspan(first * kSecond / 10, kSecond)))
          << keys << " from frame " << first;
    }
  }
}

TEST_F(Music, ALateStartSeeksToTheRightPlace) {
  compose("m.wav", "0.8*between(t,190.5,190.502)+0.1*random(0)", 200, 16000);
  const std::string video = "-f lavfi -i color=s=32x32:d=200:r=1 -g 5 ";
  for (const auto& [options, file, has_index] :
       std::vector<std::tuple<std::string, std::string, bool>>{
           {"", "n.wav", true},
           {"", "n.flac", true},
           {"-aac_coder fast -b:a 128k ", "n.m4a", true},
           {"-compression_level 0 -b:a 256k ", "n.opus", true},
           {video + "-c:a copy ", "n.mov", true},
           {video + "-c:a flac ", "n.mkv", true},
           {"-q:a 5 ", "n.mp3", false},
           {"-aac_coder fast ", "n.aac", false}}) {
    SCOPED_TRACE(file);
    must("ffmpeg -v error -i m.wav " + options + file);
    const auto bytes_read = [&, file = file](int start) {
      return std::stod(
          must(fmt::format("strace -f -o calls -P {0} -e trace=read letterstrings {1}"
                           "--audio {0} --duration 1 --set audio.start={2} -o a.wav && "
                           "awk '{{sum += $NF}} END {{print sum}}' calls",
                           file, kClip, start)));
    };
    const double at_the_start = bytes_read(0);
    const double late = bytes_read(190);
    if (has_index) {
      EXPECT_LT(late - at_the_start, static_cast<double>(read(file).size()));
    }
    const auto click = [](const Samples& samples) {
      const auto loud = std::ranges::find_if(samples, [](float each) { return each > 0.5; });
      return static_cast<double>(loud - samples.begin()) / kSecond;
    };
    // A bare AAC stream does not say that its first 1024 samples are the encoder's.
    EXPECT_NEAR(click(left_of("a.wav")), file == "n.aac" ? 0.564 : 0.5, 0.002);
    EXPECT_THAT(run("check --set audio.start=3500 --audio " + file).err, HasSubstr("past the end"));
  }
}

TEST_F(Music, NoBeatGetsANoticeWhereOneWasWanted) {
  compose("m.wav", kTone, 20, 8000);
  write("a.drag", "snap to beat\nwait 1s\nburst\n");
  for (const char* scene : {"--template countdown", "--then Hi", "--drag a.drag"}) {
    const std::string check = std::string("check --shape star --audio m.wav ") + scene;
    EXPECT_THAT(run(check).err, HasSubstr("no steady beat")) << scene;
    for (const char* key : {" --set story.on_beat=false", " --set audio.tempo=90"})
      EXPECT_THAT(run(check + key).err, Not(HasSubstr("steady"))) << scene << key;
  }
  EXPECT_THAT(run("check --audio m.wav").err, Not(HasSubstr("beat")));
}

TEST_F(Music, TheBeatIsThatOfThePartThatPlays) {
  const auto said = [&](const std::string& flags) {
    return run("check --shape star --then Hi --audio m.wav " + flags).err;
  };
  compose_beats(6, 30);
  EXPECT_THAT(said("--duration 5"), AllOf(HasSubstr("found 100 "), Not(HasSubstr("changes"))));
  EXPECT_THAT(said("--duration 12"), AllOf(HasSubstr("found 100 "), HasSubstr("beat changes")));
  EXPECT_THAT(said("--duration 12 --set audio.start=6"),
              AllOf(HasSubstr("found 130 "), Not(HasSubstr("changes"))));
  compose_beats(30, 40);
  EXPECT_THAT(said("--duration 40"), AllOf(HasSubstr("found 100 "), HasSubstr("beat changes")));
}

TEST_F(Music, TheSoundComesDownToFitASize) {
  for (const std::string file : {"a.mp4", "a.webm"}) {
    compose("m.wav", "0.3*random(0)", 10);
    const std::string clip = "render --sound --audio m.wav --scale 0.05 --duration 10 -o " + file;
    run(clip + " --max-size 120kB");
    EXPECT_LE(read(file).size(), 120'000) << file;
    EXPECT_GT(peak_at(left_of(file), 5), 0.05) << file;
    EXPECT_THAT(refused(clip + " --max-size 15kB"), HasSubstr("leave the sound out")) << file;
  }
}

}  // namespace
}  // namespace letterstrings::test
