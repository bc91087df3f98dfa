#include "scene/timeline.h"

#include <algorithm>

#include "base/timing.h"

namespace letterstrings {
namespace {

/// Times are often saved to the millisecond, so a row this near a tick counts as on it.
constexpr double kToleranceSeconds = 0.0005;

}  // namespace

int last_tick_of(std::span<const Sample> samples) {
  const int nearest = to_ticks(samples.back().time);
  return to_seconds(nearest) <= samples.back().time + kToleranceSeconds ? nearest : nearest - 1;
}

std::optional<Sample> sample_at(std::span<const Sample> samples, int tick) {
  const double time = to_seconds(tick);
  const auto reached = std::partition_point(samples.begin(), samples.end(), [&](const Sample& s) {
    return s.time <= time + kToleranceSeconds;
  });
  if (reached == samples.begin()) return std::nullopt;
  std::size_t before = reached - samples.begin() - 1;
  Sample sample = samples[before];
  if (!sample.position) return sample;
  // The tolerance is for the button: the position lies between the rows that truly surround it.
  while (before > 0 && samples[before].time > time && samples[before - 1].position) --before;
  const Sample& from = samples[before];
  const Sample& to = samples[std::min(before + 1, samples.size() - 1)];
  const bool between = from.position && to.position && time > from.time && to.time != from.time;
  sample.position =
      between ? mix(*from.position, *to.position, (time - from.time) / (to.time - from.time))
              : from.position;
  return sample;
}

bool Timeline::pulses_at(int tick) const {
  if (pulse_ticks.contains(tick)) return true;
  const auto run = std::ranges::partition_point(
      pulse_runs, [&](const Pulses& each) { return each.end <= tick; });
  if (run == pulse_runs.end()) return false;
  const int count = std::max(0, round_to_int((tick - run->first) / run->period));
  return round_to_int(run->first + count * run->period) == tick;
}

}  // namespace letterstrings
