// Finds a steady tempo and its phase in the first 24 seconds of some music. The onset strength is
// the spectral flux: the rise in log magnitude from one short-time Fourier transform to the next,
// summed with the bass counting most. Its local mean is removed, and it is scaled to unit variance.
// A comb is then laid over it at every phase of every tempo from 60 to 200 beats a minute. By
// chance, the sum under n teeth grows as sqrt(n), and on a true beat it grows as n. So the sum over
// sqrt(n) both ranks the combs and says whether there is a beat at all.
//
// A comb can win and still be wrong for part of the music. So it is compared with the best comb of
// each four seconds. If it fails in the first of them, the search is repeated on ever shorter
// openings, since every clip plays the opening. A failure after that is reported.

#include "decode/beat.h"

extern "C" {
#include <libavutil/tx.h>
}

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <vector>

#include "base/timing.h"
#include "codec/av.h"

namespace letterstrings {
namespace {

constexpr int kDecimation = 4;  ///< A beat shows well enough below 6 kHz.
constexpr int kWindow = 512;    ///< In samples after that, as is the hop.
constexpr int kHop = 64;
constexpr double kHopsPerSecond = double{kSampleRate} / kDecimation / kHop;

/// Silence comes first, so that a beat at the very start is seen to begin.
std::vector<float> listen(const MusicSpec& spec) {
  Music music(spec);
  const std::int64_t end = music.early_end().value_or(to_samples(spec.clip_seconds));
  std::vector<float> mono(kWindow);
  for (std::int64_t first = 0; first < end; first += kDecimation) {
    float& sum = mono.emplace_back();
    for (int i = 0; i < kDecimation; ++i) {
      const StereoSample sample = music.at(first + i);
      sum += (sample.left + sample.right) / (2 * kDecimation);
    }
  }
  return mono;
}

/// For each hop, how much louder the sound has just become, with the bass counting most.
std::vector<double> onsets_of(const std::vector<float>& mono) {
  AVTXContext* opened = nullptr;
  av_tx_fn transform = nullptr;
  const float scale = 1;
  av::check(av_tx_init(&opened, &transform, AV_TX_FLOAT_FFT, 0, kWindow, &scale, AV_TX_UNALIGNED),
            "set up a Fourier transform");
  const std::unique_ptr<AVTXContext, av::FreeByAddress<av_tx_uninit>> context(opened);
  // Quiet music is raised to the level of loud, but no further than from about -60 dB.
  const double power = std::inner_product(mono.begin(), mono.end(), mono.begin(), 0.0) /
                       static_cast<double>(mono.size());
  const double gain = 0.3 / std::max(std::sqrt(power), 1e-3);
  std::vector<float> window(kWindow);
  for (int i = 0; i < kWindow; ++i)
    window[i] =
        static_cast<float>(gain * (0.5 - 0.5 * portable::cos(portable::kTau * i / kWindow)));
  std::vector<AVComplexFloat> in(kWindow);
  std::vector<AVComplexFloat> out(kWindow);
  std::vector<float> before(kWindow / 2);
  std::vector<double> onsets;
  for (std::size_t first = 0; first + kWindow <= mono.size(); first += kHop) {
    for (int i = 0; i < kWindow; ++i) in[i] = {mono[first + i] * window[i], 0};
    transform(context.get(), out.data(), in.data(), sizeof(AVComplexFloat));
    double& rise = onsets.emplace_back();
    for (int bin = 1; bin < kWindow / 2; ++bin) {
      const float level =
          std::log(1 + std::sqrt(out[bin].re * out[bin].re + out[bin].im * out[bin].im));
      rise += std::max(level - std::exchange(before[bin], level), 0.0F) / (bin + 6.0);
    }
  }
  return onsets;
}

/// Leaves how far each onset stands above those round it, in standard deviations. False if none
/// does.
bool standardise(std::vector<double>& onsets) {
  constexpr std::ptrdiff_t kReach = 60;    // Hops, about a third of a second.
  constexpr double kLeastSpread = 0.012;   // A held tone flickers less than this.
  constexpr double kMostDeviations = 3.5;  // So that a few loud sounds cannot pass for a beat.
  std::vector<double> sums(onsets.size() + 1);
  std::partial_sum(onsets.begin(), onsets.end(), sums.begin() + 1);
  for (std::ptrdiff_t i = 0; i < std::ssize(onsets); ++i) {
    const std::ptrdiff_t first = std::max<std::ptrdiff_t>(i - kReach, 0);
    const std::ptrdiff_t end = std::min(i + kReach, std::ssize(onsets));
    onsets[i] -= (sums[end] - sums[first]) / static_cast<double>(end - first);
  }
  const double spread =
      std::sqrt(std::inner_product(onsets.begin(), onsets.end(), onsets.begin(), 0.0) /
                static_cast<double>(onsets.size()));
  for (double& onset : onsets)
    onset = std::min(onset / std::max(spread, kLeastSpread), kMostDeviations);
  return spread >= kLeastSpread;
}

/// Evenly spaced teeth, laid over the onsets.
struct Comb {
  double beats_a_minute = 0;
  int phase = 0;        ///< In hops.
  double evidence = 0;  ///< How far the onsets under it exceed chance, in standard deviations.
};

using Onsets = std::span<const double>;

/// For each phase of a tempo, the evidence for its comb.
std::vector<double> evidence_by_phase(Onsets onsets, double beats_a_minute) {
  const double period = 60 * kHopsPerSecond / beats_a_minute;
  std::vector<double> sums(static_cast<std::size_t>(period) + 1);
  int teeth = 0;
  for (std::size_t first = 0; first < onsets.size();
       first = static_cast<std::size_t>(round_to_int(++teeth * period))) {
    for (std::size_t phase = 0; phase < std::min(sums.size(), onsets.size() - first); ++phase)
      sums[phase] += onsets[first + phase];
  }
  for (double& sum : sums) sum /= std::sqrt(teeth);
  return sums;
}

Comb best_phase(Onsets onsets, double beats_a_minute) {
  const std::vector<double> evidence = evidence_by_phase(onsets, beats_a_minute);
  const auto best = std::ranges::max_element(evidence);
  return {beats_a_minute, static_cast<int>(best - evidence.begin()), *best};
}

/// Tries `steps_per_beat` tempos between each whole number of beats a minute and the next.
Comb best_comb(Onsets onsets, int steps_per_beat) {
  // Half or double a tempo fits nearly as well, so there is a mild liking for 120.
  const auto merit = [](const Comb& comb) {
    const double octaves = std::log2(comb.beats_a_minute / 120);
    return comb.evidence * (1 - 0.25 * octaves * octaves);
  };
  Comb best{120};
  for (int steps = 60 * steps_per_beat; steps <= 200 * steps_per_beat; ++steps)
    best = std::ranges::max(best, best_phase(onsets, static_cast<double>(steps) / steps_per_beat),
                            {}, merit);
  // Neighbouring tempos fit almost equally well, and most music has a whole number.
  const Comb whole = best_phase(onsets, std::round(best.beats_a_minute));
  if (std::abs(whole.beats_a_minute - best.beats_a_minute) < 0.16 &&
      whole.evidence > 0.95 * best.evidence)
    return whole;
  return best;
}

constexpr std::size_t hops_in(double seconds) {
  return static_cast<std::size_t>(seconds * kHopsPerSecond);
}

constexpr double kPassageSeconds = 4;

/// Whether the passage that starts at the hop `first` has a clear beat that `comb` mostly misses.
bool misses_passage(const Comb& comb, Onsets onsets, std::size_t first) {
  constexpr double kClearEvidence = 6;
  constexpr double kLeastShare = 0.55;  // A comb of half the tempo has 0.7 of the evidence.
  constexpr int kSlackHops = 6;         // About 30 ms, by which a player may be early or late.
  if (first + hops_in(kPassageSeconds) > onsets.size()) return false;
  const Onsets passage = onsets.subspan(first, hops_in(kPassageSeconds));
  const double period = 60 * kHopsPerSecond / comb.beats_a_minute;
  const std::vector<double> by_phase = evidence_by_phase(passage, comb.beats_a_minute);
  double own = 0;
  for (int phase = 0; phase < std::ssize(by_phase); ++phase) {
    if (std::abs(std::remainder(static_cast<double>(first) + phase - comb.phase, period)) <=
        kSlackHops)
      own = std::max(own, by_phase[phase]);
  }
  const double best = best_comb(passage, 2).evidence;
  return best >= kClearEvidence && own < kLeastShare * best;
}

/// The comb of the whole, unless the music opens with another beat that lasts 4 s or more.
std::optional<Comb> opening_comb(Onsets onsets) {
  constexpr double kLeastEvidence = 6.5;  // Speech and noise reach about 5.
  constexpr int kStepsPerBeat = 20;
  const Comb whole = best_comb(onsets, kStepsPerBeat);
  if (whole.evidence < kLeastEvidence) return std::nullopt;
  if (!misses_passage(whole, onsets, 0)) return whole;
  for (std::size_t end = onsets.size(); end >= hops_in(kPassageSeconds); end -= hops_in(1)) {
    const Comb comb = best_comb(onsets.first(end), kStepsPerBeat);
    if (comb.evidence >= kLeastEvidence && !misses_passage(comb, onsets, 0)) return comb;
  }
  return whole;
}

/// The standardised onsets of the music's first `seconds`; empty if it is too short or too even.
std::vector<double> onsets_in(MusicSpec music, double seconds) {
  constexpr double kLeastSeconds = 3;
  music.clip_seconds = seconds;
  std::vector<double> onsets = onsets_of(listen(music));
  if (onsets.size() < hops_in(kLeastSeconds) || !standardise(onsets)) onsets.clear();
  return onsets;
}

/// The middle of the first passage that the comb misses, in seconds.
std::optional<double> first_miss(const Comb& comb, Onsets onsets) {
  for (std::size_t first = 0; first < onsets.size(); first += hops_in(1)) {
    if (misses_passage(comb, onsets, first))
      return std::round(static_cast<double>(first) / kHopsPerSecond + kPassageSeconds / 2);
  }
  return std::nullopt;
}

}  // namespace

std::optional<FoundBeat> find_beat(MusicSpec music) {
  constexpr double kMostSeconds = 180;
  // A sound shows most as it enters a window, this long after that window's start.
  constexpr double kOnsetLagHops = 5.7;
  const double delay = std::max(-music.start, 0.0);
  music.start += delay;
  std::vector<double> onsets = onsets_in(music, kBeatSeconds);
  const std::optional<Comb> comb = onsets.empty() ? std::nullopt : opening_comb(onsets);
  if (!comb) return std::nullopt;
  if (music.clip_seconds > kBeatSeconds)
    onsets = onsets_in(music, std::min(music.clip_seconds, kMostSeconds));
  std::optional<double> lost_at = first_miss(*comb, onsets);
  if (lost_at) *lost_at += delay;
  const double period = 60 / comb->beats_a_minute;
  const double heard = (comb->phase + kOnsetLagHops - double{kWindow} / kHop) / kHopsPerSecond;
  // A beat that seems to come just before the start is on it.
  const double first = heard < -0.03           ? heard + period
                       : heard > period - 0.03 ? 0
                                               : std::max(heard, 0.0);
  return FoundBeat{
      {comb->beats_a_minute, std::round(1e4 * to_seconds(to_ticks(first + delay))) / 1e4}, lost_at};
}

}  // namespace letterstrings
