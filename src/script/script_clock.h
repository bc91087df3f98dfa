#pragma once

#include <optional>

#include "script/command.h"

namespace letterstrings {

/// Turns a script's times into ticks. What rounding takes from a time in beats, the next one gets.
class ScriptClock {
 public:
  void set_tempo(const Command& tempo);

  /// The tick at which a command that starts at `now` ends, after `least` ticks or more. Refuses a
  /// moment that is past.
  int end_of(const Command& command, int now, int least, const Place& place);
  /// The same as a length in seconds, with no rounding.
  [[nodiscard]] double seconds_of(const Command& command, int now, const Place& place) const;

 private:
  [[nodiscard]] double exact_end(const Command& command, int now, const Place& place) const;

  std::optional<double> ticks_per_beat_;
  double first_beat_ = 0;  ///< In ticks, as is the rest.
  double owed_ = 0;
};

}  // namespace letterstrings
