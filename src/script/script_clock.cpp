#include "script/script_clock.h"

#include <algorithm>

#include "base/limits.h"
#include "base/timing.h"

namespace letterstrings {

void ScriptClock::set_tempo(const Command& tempo) {
  ticks_per_beat_ = 60 * kTicksPerSecond / tempo.amount.value_or(60);
  first_beat_ = tempo.seconds * kTicksPerSecond;
}

double ScriptClock::exact_end(const Command& command, int now, const Place& place) const {
  const auto [in_beats, is_moment] = command.time_form;
  if (in_beats && !ticks_per_beat_)
    refuse(place, "a beat has no length yet; put a line such as \"tempo 120\" before this one");
  const double unit = in_beats ? ticks_per_beat_.value_or(0) : kTicksPerSecond;
  const double from = !is_moment ? now + owed_ : in_beats ? first_beat_ - unit : 0;
  const double end = from + command.seconds * unit;
  if (to_seconds(end) > limits::kSeconds + 1)
    refuse(place, "the script runs past the limit of one hour");
  if (is_moment && round_to_int(end) < now) {
    refuse(place, "that moment, {:.2f} s, is {:.2f} s past; shorten what comes before it",
           to_seconds(end), to_seconds(now - end));
  }
  return end;
}

int ScriptClock::end_of(const Command& command, int now, int least, const Place& place) {
  if (!command.time_form.in_beats && !command.time_form.is_moment)
    return now + std::max(least, to_ticks(command.seconds));
  const double exact = exact_end(command, now, place);
  const int end = std::max(now + least, round_to_int(exact));
  if (!command.meanwhile) owed_ = exact - end;
  return end;
}

double ScriptClock::seconds_of(const Command& command, int now, const Place& place) const {
  if (!command.time_form.in_beats && !command.time_form.is_moment) return command.seconds;
  return std::max(0.0, to_seconds(exact_end(command, now, place) - now));
}

}  // namespace letterstrings
