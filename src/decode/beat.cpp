// Finds a steady tempo and its phase in the first 24 seconds of some music. The onset strength is
// the spectral flux: the rise in log magnitude from one short-time Fourier transform to the next,
// summed with the bass counting most. Its local mean is removed, and it is scaled to unit variance.
// A comb is then laid over it at every phase of every tempo from 60 to 200 beats a minute. By
// chance, the sum under n teeth grows as sqrt(n), and on a true beat it grows as n. So the sum over
// sqrt(n) both ranks the combs and says whether there is a beat at all.

#include "decode/beat.h"

extern "C" {
#include <libavutil/tx.h>
}

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "base/timing.h"
#include "codec/av.h"
#include "decode/sound_source.h"

namespace letterstrings {
namespace {

constexpr double kListenSeconds = 24;
constexpr int kDecimation = 4;  ///< A beat shows well enough below 6 kHz.
constexpr int kWindow = 512;    ///< In samples after that, as is the hop.
constexpr int kHop = 64;
constexpr double kHopsPerSecond = double{kSampleRate} / kDecimation / kHop;

/// Silence comes first, so that a beat at the very start is seen to begin.
std::vector<float> listen(const std::filesystem::path& file, double start) {
  SoundSource source(file);
  source.skip(to_samples(start));
  std::vector<float> mono(kWindow);
  while (static_cast<double>(mono.size()) < kListenSeconds * kSampleRate / kDecimation &&
         source.skip(0)) {
    float& sum = mono.emplace_back();
    for (int i = 0; i < kDecimation; ++i) {
      const StereoSample sample = source.next();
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

Comb best_phase(const std::vector<double>& onsets, double beats_a_minute) {
  const double period = 60 * kHopsPerSecond / beats_a_minute;
  std::vector<double> sums(static_cast<std::size_t>(period) + 1);
  int teeth = 0;
  for (std::size_t first = 0; first < onsets.size();
       first = static_cast<std::size_t>(round_to_int(++teeth * period))) {
    for (std::size_t phase = 0; phase < std::min(sums.size(), onsets.size() - first); ++phase)
      sums[phase] += onsets[first + phase];
  }
  const auto best = std::ranges::max_element(sums);
  return {beats_a_minute, static_cast<int>(best - sums.begin()), *best / std::sqrt(teeth)};
}

}  // namespace

std::optional<Beat> find_beat(const std::filesystem::path& file, double start) {
  constexpr double kLeastSeconds = 3;
  constexpr double kLeastEvidence = 6.5;  // Speech and noise reach about 5.
  constexpr int kStepsPerBeat = 20;
  // A sound shows most as it enters a window, this long after that window's start.
  constexpr double kOnsetLagHops = 5.7;
  std::vector<double> onsets = onsets_of(listen(file, std::max(start, 0.0)));
  if (static_cast<double>(onsets.size()) < kLeastSeconds * kHopsPerSecond || !standardise(onsets))
    return std::nullopt;
  // Half or double a tempo fits nearly as well, so there is a mild liking for 120.
  const auto merit = [](const Comb& comb) {
    const double octaves = std::log2(comb.beats_a_minute / 120);
    return comb.evidence * (1 - 0.25 * octaves * octaves);
  };
  Comb best{120};
  for (int steps = 60 * kStepsPerBeat; steps <= 200 * kStepsPerBeat; ++steps)
    best = std::ranges::max(best, best_phase(onsets, static_cast<double>(steps) / kStepsPerBeat),
                            {}, merit);
  if (best.evidence < kLeastEvidence) return std::nullopt;
  // Neighbouring tempos fit almost equally well, and most music has a whole number.
  const Comb whole = best_phase(onsets, std::round(best.beats_a_minute));
  if (std::abs(whole.beats_a_minute - best.beats_a_minute) < 0.16 &&
      whole.evidence > 0.95 * best.evidence)
    best = whole;
  const double period = 60 / best.beats_a_minute;
  const double heard = (best.phase + kOnsetLagHops - double{kWindow} / kHop) / kHopsPerSecond;
  // A beat that seems to come just before the start is on it.
  const double first = heard < -0.03           ? heard + period
                       : heard > period - 0.03 ? 0
                                               : std::max(heard, 0.0);
  return Beat{best.beats_a_minute,
              std::round(1e4 * to_seconds(to_ticks(first + std::max(-start, 0.0)))) / 1e4};
}

}  // namespace letterstrings
