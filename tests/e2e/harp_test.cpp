/// The sound of the physics, the music's volume and loop, and finding its beat.
#include <cmath>
#include <complex>
#include <cstring>
#include <numbers>
#include <numeric>
#include <regex>
#include <set>
#include <span>

#include "support/workspace.h"

namespace letterstrings::test {
namespace {

class Harp : public Workspace {
 protected:
  using Samples = std::vector<float>;
  static constexpr int kRate = 48000;

  /// Both sides, mixed, unless `filter` picks one.
  Samples heard(const std::string& file, const std::string& filter = "pan=mono|c0=.5*c0+.5*c1") {
    const std::string bytes =
        must(fmt::format("ffmpeg -v error -i {} -af '{}' -f f32le -", file, filter));
    Samples samples(bytes.size() / sizeof(float));
    std::memcpy(samples.data(), bytes.data(), bytes.size());
    return samples;
  }

  Samples played(const std::string& flags) {
    run("render --sound -o a.wav " + flags);
    return heard("a.wav");
  }

  std::string directed(const std::string& lines) {
    write("a.drag", lines + "\n");
    return "--shape heart --drag a.drag ";
  }

  static double figure_after(const std::string& text, const std::string& pattern) {
    std::smatch match;
    if (std::regex_search(text, match, std::regex(pattern + R"( +(-?[\d.]+))")))
      return std::stod(match[1]);
    ADD_FAILURE() << pattern << " is not in " << text;
    return 0;
  }

  static double peak(std::span<const float> samples) {
    return std::abs(std::ranges::max(samples, {}, [](float each) { return std::abs(each); }));
  }

  static double first_sound_seconds(const Samples& samples) {
    const auto first = std::ranges::find_if(samples, [](float each) { return each > 0.02; });
    return double(first - samples.begin()) / kRate;
  }

  /// The strongest pitch, in semitones above 440 Hz, to a tenth.
  static double pitch(const Samples& samples) {
    const auto first = std::size_t(first_sound_seconds(samples) * kRate);
    std::pair<double, int> best;
    for (int tenths = -160; tenths < 200; ++tenths) {
      const double turn = 2 * std::numbers::pi * 440 * std::exp2(tenths / 120.0) / kRate;
      std::complex<double> sum;
      for (std::size_t i = 0; i < kRate / 2; i += 4)
        sum += std::polar(1.0, turn * double(i)) * double(samples.at(first + i));
      best = std::max(best, {std::abs(sum), tenths});
    }
    return best.second / 10.0;
  }

  /// A kick drum on every beat, over a held note.
  void write_music(double tempo, double first_beat) {
    must(
        fmt::format("ffmpeg -v error -y -f lavfi -i \"aevalsrc='0.1*sin(1400*t)+0.6*gte(t,{1})*"
                    "sin(500*t)*exp(-20*mod(t-{1},60/{0}))':d=12:s=48000\" music.wav",
                    tempo, first_beat));
  }
};

TEST_F(Harp, EverySceneIsEvenlyLoudAndCentred) {
  for (const char* scene : {"--shape heart --then Hi", "--shape heart --then Hi --story crumble",
                            "--shape heart --story burst --loop",
                            "--shape heart --then Hi --story morph", "--kind rope", "--kind cloth",
                            "--drag \"$SOURCE\"/tests/data/reference/strings-drag.csv"}) {
    const Samples samples = played(scene);
    const std::string summary =
        must("ffmpeg -nostats -i a.wav -af ebur128=peak=true -f null - 2>&1 | tail -14");
    EXPECT_NEAR(figure_after(summary, " I:"), -16, 2) << scene;
    EXPECT_LT(figure_after(summary, "Peak:"), -1) << scene;
    EXPECT_NEAR(std::accumulate(samples.begin(), samples.end(), 0.0) / double(samples.size()), 0,
                1e-3)
        << scene;
    // A click would show above the highest partial.
    EXPECT_LT(peak(heard("a.wav", "highpass=14000,highpass=14000,highpass=14000,atrim=0.01")),
              0.004)
        << scene;
  }
}

TEST_F(Harp, ASoundComesWithinAFrameOfItsEvent) {
  for (const std::string file : {"a.mp4", "a.mov", "a.wav"}) {
    run("render --sound --size 64x80 --duration 2 -o " + file + ' ' + directed("at 1s\nburst"));
    EXPECT_NEAR(first_sound_seconds(heard(file)), 1, 1 / 60.0) << file;
  }
}

TEST_F(Harp, ARevealHasARiseAndALowHit) {
  const Samples all = played(directed("at 1.5s\nreveal in 0.5s"));
  const Samples low = heard("a.wav", "pan=mono|c0=.5*c0+.5*c1,lowpass=120,lowpass=120");
  const auto peak_at = [](const Samples& samples, double seconds) {
    return peak(std::span(samples).subspan(std::size_t(seconds * kRate), kRate / 10));
  };
  EXPECT_EQ(peak_at(all, 0.7), 0);
  EXPECT_GT(peak_at(all, 1.4), 2 * peak_at(all, 1.1));
  EXPECT_GT(peak_at(all, 1.8), 1.5 * peak_at(all, 1.4));
  EXPECT_GT(peak_at(low, 2), 0.2);
  EXPECT_GT(peak_at(low, 2), 10 * peak_at(low, 1.8));
}

TEST_F(Harp, PulsesPlayATune) {
  const Samples samples = played(directed("repeat 5\nwait 1s\npulse\nend"));
  std::set<double> pitches;
  for (std::ptrdiff_t second = 1; second <= 5; ++second)
    pitches.insert(
        std::round(pitch({samples.begin() + second * kRate - kRate / 10, samples.end()})));
  EXPECT_GE(pitches.size(), 4);
}

TEST_F(Harp, ALongerThreadIsLowerAndEachIsOnTheScaleAndOnItsSide) {
  const auto plucked = [&](int thread) {
    return pitch(played(
        directed(fmt::format("grab thread {} tip in 0s\nwait 0.2s\nrelease\nleave", thread)) +
        "--duration 2 --set threads.style=letters "
        "--set 'threads.phrases=[\"a thread that is very long\", \"short one\"]' --threads 2"));
  };
  const auto leans_left = [&] {
    return peak(heard("a.wav", "pan=mono|c0=c0")) > peak(heard("a.wav", "pan=mono|c0=c1"));
  };
  const double low = plucked(1);
  EXPECT_TRUE(leans_left());
  const double high = plucked(2);
  EXPECT_FALSE(leans_left());
  EXPECT_GT(high, low + 4);
  for (const double semitones : {low, high})
    EXPECT_THAT(std::fmod(semitones + 24, 12), testing::AnyOf(0, 3, 5, 7, 10));
}

TEST_F(Harp, ChangesNoPixelAndAnyPartIsThatOfTheWhole) {
  const std::string story = "--shape heart --then Hi --size 64x80 ";
  const Samples whole = played(story + "-j 1");
  EXPECT_EQ(played(story + "-j 3"), whole);
  EXPECT_EQ(played(story + "--frames 120-179"), Samples(whole.begin() + std::ptrdiff_t{2} * kRate,
                                                        whole.begin() + std::ptrdiff_t{3} * kRate));
  EXPECT_EQ(still(story + "--at 2 --sound"), still(story + "--at 2"));
  EXPECT_THAT(run("render --sound --strict --duration 0.2 --scale 0.4 -o a.gif").err,
              testing::ContainsRegex("notice.*sound"));
}

TEST_F(Harp, ALoopsTailsRingOnAtItsStart) {
  const Samples samples = played(directed("at 1.5s\ngrab tip in 0.1s\nwait 0.1s\nrelease\nleave") +
                                 "--duration 2 --loop");
  EXPECT_GT(peak(std::span(samples).first(500)), 0.05);
  const std::size_t last = samples.size() - 1;
  EXPECT_NEAR(samples[0], 2 * samples[last] - samples[last - 1], 0.005);
}

TEST_F(Harp, MusicHasAVolumeCanStartOverAndLiesAboveTheEffects) {
  must(
      "ffmpeg -v error -f lavfi -i \"aevalsrc='0.4*sin(2000*t)|0.4*sin(2000*t)':d=1:s=48000\" "
      "m.wav");
  const auto second_second = [&](const std::string& flags) {
    run("render --audio m.wav --duration 3 -o a.wav " + directed("at 1.2s\nburst") + flags);
    return peak(std::span<const float>(heard("a.wav")).subspan(kRate + 2000, kRate / 2));
  };
  EXPECT_EQ(second_second(""), 0);
  EXPECT_NEAR(second_second("--set audio.loop=true"), 0.4, 0.01);
  EXPECT_NEAR(second_second("--set audio.loop=true --set audio.volume=0.5"), 0.2, 0.01);
  const double usual = second_second("--sound");
  EXPECT_GT(usual, 0.05);
  EXPECT_LT(usual, 0.8 * second_second("--sound --set audio.effects_volume=1"));
}

TEST_F(Harp, TheBeatIsFoundAndWrittenOut) {
  const std::string scene = directed("tempo auto\nat beat 5\nburst") + "--audio music.wav";
  for (const auto& [tempo, first_beat] : {std::pair{120.0, 0.2}, {97.5, 0.0}, {141.0, 0.3}}) {
    write_music(tempo, first_beat);
    const std::string cues = run("check --cues " + scene).out;
    EXPECT_NEAR(figure_after(cues, "tempo"), tempo, 0.11);
    EXPECT_NEAR(figure_after(cues, "from"), first_beat, 0.035);
    EXPECT_NEAR(figure_after(run("check --resolved " + scene).out, "\ntempo ="), tempo, 0.11);
  }
}

TEST_F(Harp, SoundWithoutABeatIsRefused) {
  for (const char* sound : {"anullsrc=d=10", "anoisesrc=d=10:c=pink:seed=1", "sine=440:d=10"}) {
    must(fmt::format("ffmpeg -v error -y -f lavfi -i {} music.wav", sound));
    EXPECT_THAT(refused("check --audio music.wav " + directed("tempo auto")),
                HasSubstr("no steady beat"))
        << sound;
  }
  EXPECT_THAT(refused("check " + directed("tempo auto")), HasSubstr("--audio"));
}

TEST_F(Harp, AStoryChangesOnTheBeat) {
  write_music(100, 0.25);
  const auto beats_to_burst = [&](const std::string& flags) {
    const std::string cues = must(
        "letterstrings check --cues --shape heart --then A --then B "
        "--story burst --audio music.wav " +
        flags + " | grep burst | tail -1");
    return (std::stod(cues) - 0.25) / 0.6;
  };
  EXPECT_NEAR(std::remainder(beats_to_burst(""), 1), 0, 0.07);
  EXPECT_NE(beats_to_burst("--set story.on_beat=false"), beats_to_burst(""));
}

}  // namespace
}  // namespace letterstrings::test
