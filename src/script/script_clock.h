#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

#include "base/limits.h"
#include "base/timing.h"
#include "scene/timeline.h"
#include "script/command.h"

namespace letterstrings {

/// Turns a script's times into ticks. What rounding takes from a time in beats, the next one gets.
class ScriptClock {
 public:
  using Time = command::Time;

  void set_tempo(const Beat& tempo) {
    ticks_per_beat_ = 60 * kTicksPerSecond / tempo.beats_a_minute;
    first_beat_ = tempo.first * kTicksPerSecond;
  }

  /// The tick at which a command that starts at `now` ends, after `least` ticks or more.
  int end_of(const Time& time, int now, int least, bool meanwhile, const Place& place) {
    if (!time.in_beats && !time.is_moment) return now + std::max(least, to_ticks(time.amount));
    const double exact = exact_end(time, now, place);
    const int end = std::max(now + least, round_to_int(exact));
    if (!meanwhile) owed_ = exact - end;
    return end;
  }

  /// Pulses every so long from `now` on; if that is in beats, they fall on the beat.
  [[nodiscard]] Pulses pulses(const Time& every, int now, const Place& place) const {
    constexpr double kLeastTicks = 6;
    const double period = exact_end(every, 0, place) - owed_;
    if (period < kLeastTicks - 1e-6)
      refuse(place, "pulses must be at least {:g} s apart", to_seconds(kLeastTicks));
    if (!every.in_beats) return {double(now), period};
    const double step = std::min(period, ticks_per_beat_.value_or(period));
    return {first_beat_ + step * std::max(0.0, std::ceil((now - 0.5 - first_beat_) / step)),
            period};
  }

  /// The tick of the beat that is nearest to `tick`, among those from `earliest` on.
  [[nodiscard]] int beat_near(int tick, int earliest) const {
    const double period = ticks_per_beat_.value_or(1);
    const double beats = std::max({std::round((tick - first_beat_) / period),
                                   std::ceil((earliest - 0.5 - first_beat_) / period), 0.0});
    return round_to_int(first_beat_ + beats * period);
  }

  /// One beat or an even number of them, whichever is nearest to this length.
  [[nodiscard]] Time in_whole_beats(const Time& time) const {
    if (time.in_beats) return time;
    const double beats = time.amount * kTicksPerSecond / ticks_per_beat_.value_or(1);
    return {.amount = std::max(2 * std::round(beats / 2), 1.0), .in_beats = true};
  }

  /// The length of a time in seconds, with no rounding.
  [[nodiscard]] double seconds_of(const Time& time, int now, const Place& place) const {
    if (!time.in_beats && !time.is_moment) return time.amount;
    return std::max(0.0, to_seconds(exact_end(time, now, place) - now));
  }

 private:
  /// Refuses a moment that is past.
  [[nodiscard]] double exact_end(const Time& time, int now, const Place& place) const {
    if (time.in_beats && !ticks_per_beat_)
      refuse(place, "a beat has no length yet; put a line such as \"tempo 120\" before this one");
    const double unit = time.in_beats ? ticks_per_beat_.value_or(0) : kTicksPerSecond;
    const double from = !time.is_moment ? now + owed_ : time.in_beats ? first_beat_ - unit : 0;
    const double end = from + time.amount * unit;
    if (to_seconds(end) > limits::kSeconds + 1)
      refuse(place, "the script runs past the limit of one hour");
    if (time.is_moment && round_to_int(end) < now) {
      refuse(place, "that moment, {:.2f} s, is {:.2f} s past; shorten what comes before it",
             to_seconds(end), to_seconds(now - end));
    }
    return end;
  }

  std::optional<double> ticks_per_beat_;
  double first_beat_ = 0;  ///< In ticks, as is `owed_`.
  double owed_ = 0;
};

}  // namespace letterstrings
