#include "script/recording_clock.h"

#include <chrono>

#include <algorithm>
#include "base/limits.h"
#include "base/numbers.h"
#include "base/strings.h"
#include "base/times.h"

namespace letterstrings {
namespace {

/// `12:00:01.5`, with or without a date such as `2024-05-01` before it. A zone is ignored.
std::optional<double> clock_seconds(std::string_view cell) {
  if (cell.find(':') == std::string_view::npos) return std::nullopt;
  const std::vector<std::string> parts = split(cell, "T ");
  if (parts.size() == 1) return to_time(cell);
  const std::vector<std::string> date = split(parts[0], "-");
  const std::optional<double> time = to_time(parts[1].substr(0, parts[1].find_first_of("Z+-")));
  if (date.size() != 3 || !time) return std::nullopt;
  const auto field = [&](int index, double most) {
    return static_cast<int>(std::clamp(to_number(date[index]).value_or(0), 0.0, most));
  };
  const auto day = std::chrono::year(field(0, 9999)) / field(1, 99) / field(2, 99);
  if (!day.ok()) return std::nullopt;
  return static_cast<double>(
             std::chrono::sys_seconds(std::chrono::sys_days(day)).time_since_epoch().count()) +
         *time;
}

}  // namespace

void RecordingClock::start(std::string_view cell) {
  origin_ = 0;
  if (const std::optional<double> seconds = clock_seconds(cell)) {
    units_per_second_ = 1;
    if (*seconds > limits::kSeconds) origin_ = seconds;
    return;
  }
  const double first = to_number(cell).value_or(0);
  if (units_per_second_ > 1 && first > limits::kSeconds * units_per_second_) origin_ = first;
  // Unix time, from 2001 to 2286, shows its unit by its number of digits.
  for (const double units : {1.0, 1e3, 1e6, 1e9}) {
    if (first < 1e9 * units || first >= 1e10 * units || units < units_per_second_) continue;
    units_per_second_ = units;
    origin_ = first;
  }
}

double RecordingClock::seconds(std::string_view cell, const Place& place) {
  if (!origin_) start(cell);
  const double origin = origin_.value_or(0);
  const std::optional<double> clock = clock_seconds(cell);
  const double longest = limits::kSeconds * units_per_second_;
  if (origin == 0 && !clock) {
    if (units_per_second_ == 1 && to_number(cell) > longest) {
      refuse(place,
             "time is {}; the limit is {} s, so head the column time_ms if it has milliseconds",
             cell, longest);
    }
    return read_number(cell, 0, longest, "time", place) / units_per_second_;
  }
  const double reading = clock ? *clock : read_number(cell, 0, 1e20, "time", place);
  // To the microsecond, since so large a reading has lost the digits beyond that.
  const double seconds = std::round((reading - origin) / units_per_second_ * 1e6) / 1e6;
  if (seconds < 0) refuse(place, "time is {}, before the start; sort the rows by time", cell);
  if (seconds > limits::kSeconds)
    refuse(place, "time is {}, past the limit of one hour from the start", cell);
  return seconds;
}

}  // namespace letterstrings
