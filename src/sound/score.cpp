// Mixes the notes, and normalises their loudness to -16 LUFS as ITU-R BS.1770 measures it: the
// gated mean power of the K-weighted sound. A first pass keeps only the power and the peak of each
// block. A look-ahead limiter then lowers the gain round each peak that would pass the ceiling,
// with a sweep forwards for its release and one backwards for its attack. Limiting takes away
// loudness, so the gain is found by four rounds of fixed-point iteration, which need no samples.

#include "sound/score.h"

#include <algorithm>
#include <numeric>
#include <span>

#include "base/geometry.h"

namespace letterstrings {
namespace {

/// The mean power, after the filters below, of sound at -16 LUFS: 10^((-16 + 0.691) / 10).
constexpr double kWantedPower = 0.029451;
/// About -2.9 dB, which leaves headroom for peaks between samples and for a lossy codec.
constexpr double kCeiling = 0.72;
/// The most that peaks are held down, as a factor. Past this, a clip of few events stays quieter.
constexpr double kMostLimiting = 2.5;

/// The weighting by which ITU-R BS.1770 measures loudness: a shelf and a high-pass, for 48 kHz.
class LoudnessFilter {
 public:
  double operator()(double level) {
    for (Stage& stage : stages_) {
      const double out = stage.b[0] * level + stage.state[0];
      stage.state = {stage.b[1] * level - stage.a[0] * out + stage.state[1],
                     stage.b[2] * level - stage.a[1] * out};
      // Tiny numbers are slow, and a filter that hears silence would be left with them.
      level = std::abs(out) < 1e-20 ? 0 : out;
      if (level == 0 && std::abs(stage.state[0]) < 1e-20) stage.state = {};
    }
    return level;
  }

 private:
  struct Stage {
    std::array<double, 3> b;
    std::array<double, 2> a;
    std::array<double, 2> state{};
  };
  std::array<Stage, 2> stages_ = {{{{1.53512485958697, -2.69169618940638, 1.19839281085285},
                                    {-1.69065929318241, 0.73248077421585}},
                                   {{1, -2, 1}, {-1.99004745483398, 0.99007225036621}}}};
};

struct BlockLevels {
  float power = 0;  ///< Weighted, and summed over both sides.
  float peak = 0;
};

/// The standard's mean over windows of 400 ms, leaving out those that are silent or over 10 dB
/// below the rest. It works from each block's power, so a trial gain needs no samples.
double gated_power(std::span<const BlockLevels> levels, std::span<const float> gains) {
  constexpr std::size_t kWindow = 40;
  constexpr std::size_t kHop = 10;
  constexpr double kSilence = 1.17e-7;  // -70 LUFS.
  std::vector<double> windows;
  for (std::size_t first = 0; first == 0 || first + kWindow <= levels.size(); first += kHop) {
    double& power = windows.emplace_back();
    for (std::size_t i = first; i < std::min(first + kWindow, levels.size()); ++i)
      power += double{levels[i].power} * gains[i] * gains[i + 1] / kWindow;
  }
  const auto mean_above = [&](double least) {
    std::erase_if(windows, [&](double power) { return power <= least; });
    return std::accumulate(windows.begin(), windows.end(), 0.0) /
           static_cast<double>(std::max<std::size_t>(windows.size(), 1));
  };
  return mean_above(mean_above(kSilence) / 10);
}

/// `gain` at each edge of a block, but less round any peak that it would take past the ceiling. It
/// sinks before a peak and recovers slowly after, so that it is not heard.
std::vector<float> limited_gains(std::span<const BlockLevels> levels, double gain, bool loops) {
  constexpr float kMostFall = 1.15F;  // Factors from one block to the next.
  constexpr float kMostRise = 1.02F;
  std::vector<float> gains(levels.size() + 1, static_cast<float>(gain));
  for (std::size_t i = 0; i < levels.size(); ++i) {
    const auto most = static_cast<float>(kCeiling / std::max(double{levels[i].peak}, 1e-9));
    gains[i] = std::min(gains[i], most);
    gains[i + 1] = std::min(gains[i + 1], most);
  }
  for (int round = 0; round < (loops ? 3 : 1); ++round) {
    if (loops) gains.front() = gains.back() = std::min(gains.front(), gains.back());
    for (std::size_t i = 1; i < gains.size(); ++i)
      gains[i] = std::min(gains[i], gains[i - 1] * kMostRise);
    for (std::size_t i = gains.size() - 1; i > 0; --i)
      gains[i - 1] = std::min(gains[i - 1], gains[i] * kMostFall);
  }
  return gains;
}

std::vector<float> even_gains(std::span<const BlockLevels> levels, bool loops) {
  constexpr double kMostGain = 4;  // A clip of only faint sounds stays faint.
  const double peak = std::ranges::max(levels, {}, &BlockLevels::peak).peak;
  const double most = std::min(kMostGain, kMostLimiting * kCeiling / std::max(peak, 1e-9));
  double gain = 1;
  for (int trial = 0; trial < 4; ++trial) {
    const double power = gated_power(levels, limited_gains(levels, gain, loops));
    if (power > 0) gain = std::min(gain * std::sqrt(kWantedPower / power), most);
  }
  return limited_gains(levels, gain, loops);
}

}  // namespace

Score::Score(std::vector<Note> notes, std::int64_t samples, bool loops)
    : notes_(std::move(notes)), samples_(std::max<std::int64_t>(samples, 1)), loops_(loops) {
  for (const Note& note : notes_) longest_ = std::max(longest_, note.length);
  std::vector<BlockLevels> levels((samples_ - 1) / kBlockSamples + 1);
  std::array<LoudnessFilter, 2> filters;
  for (std::int64_t index = 0; index < std::ssize(levels); ++index) {
    double sum = 0;
    for (const auto [left, right] : raw_block(index)) {
      const Vec2 weighted{filters[0](left), filters[1](right)};
      sum += weighted.x * weighted.x + weighted.y * weighted.y;
      levels[index].peak = std::max({levels[index].peak, std::abs(left), std::abs(right)});
    }
    levels[index].power = static_cast<float>(sum / kBlockSamples);
  }
  gains_ = even_gains(levels, loops);
}

SoundBlock Score::raw_block(std::int64_t index) const {
  constexpr double kFadeSamples = 0.3 * kSampleRate;
  SoundBlock block{};
  const std::int64_t first = index * kBlockSamples;
  // In a loop, the block also hears what later rounds have left ringing.
  for (std::int64_t at = first; at == first || (loops_ && at < samples_ + longest_);
       at += samples_) {
    auto note = std::ranges::lower_bound(notes_, at - longest_, {}, &Note::start);
    for (; note != notes_.end() && note->start < at + kBlockSamples; ++note)
      add_note(*note, at, block);
  }
  for (std::int64_t left = samples_ - first; StereoSample & sample : block) {
    if (loops_ || static_cast<double>(left) > kFadeSamples + kBlockSamples) break;
    const auto gain = static_cast<float>(smoothstep(static_cast<double>(--left) / kFadeSamples));
    sample = {sample.left * gain, sample.right * gain};
  }
  return block;
}

SoundBlock Score::block(std::int64_t index) const {
  if (index < 0 || index + 1 >= std::ssize(gains_)) return {};
  SoundBlock block = raw_block(index);
  for (int i = 0; i < kBlockSamples; ++i) {
    const auto gain = static_cast<float>(
        mix(gains_[index], gains_[index + 1], static_cast<double>(i) / kBlockSamples));
    block[i] = {block[i].left * gain, block[i].right * gain};
  }
  return block;
}

}  // namespace letterstrings
