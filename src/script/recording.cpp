#include "script/recording.h"

#include <algorithm>
#include <utility>

#include "base/limits.h"
#include "base/numbers.h"
#include "base/strings.h"
#include "base/timing.h"
#include "io/csv.h"
#include "script/recording_clock.h"
#include "script/recording_header.h"

namespace letterstrings {
namespace {

/// Times are often saved to the millisecond, so a row this near a tick counts as on it.
constexpr double kTolerance = 0.0005;

/// An empty button cell gives `was_down`.
Sample read_sample(const CsvRow& row, const RecordingHeader& header, RecordingClock& clock,
                   bool was_down, const std::string& source) {
  const Place place{source, row.line};
  if (row.cells.size() > header.width) {
    refuse(place, "the row has {} cells but the header has {}; is a decimal comma unquoted?",
           row.cells.size(), header.width);
  }
  const auto cell = [&](std::size_t column) {
    return with_decimal_point(row.cell(column), header.separator, place);
  };
  Sample sample{.line = row.line};
  sample.time = clock.seconds(cell(header.time), place);
  if (row.cell(header.x).empty() && row.cell(header.y).empty()) return sample;

  sample.position = {read_coordinate(cell(header.x), "x", place),
                     read_coordinate(cell(header.y), "y", place)};
  const std::optional<bool> down =
      row.cell(header.down).empty() ? was_down : to_switch(cell(header.down));
  if (!down) {
    refuse(place, "down must be 1 or 0, true or false, or yes or no, not {}",
           in_quotes(row.cell(header.down)));
  }
  sample.down = *down;
  sample.states_button = !row.cell(header.down).empty();
  return sample;
}

/// A sheet that never says "up" must mean that by its empty cells.
void read_blanks_as_up_if_meant(std::vector<Sample>& samples, const std::string& source,
                                Diagnostics& diagnostics) {
  if (std::any_of(samples.begin(), samples.end(),
                  [](const Sample& s) { return s.states_button && !s.down; })) {
    return;
  }
  for (Sample& sample : samples) {
    if (sample.states_button || !std::exchange(sample.down, false)) continue;
    diagnostics.note({source}, "no row has down as 0 or false, so an empty cell is taken for that");
  }
}

/// Times that are within the limit, but hardly meant.
void note_odd_times(const std::vector<Sample>& samples, const RecordingHeader& header,
                    const std::string& source, Diagnostics& diagnostics) {
  const Place place{source, samples.front().line};
  const double span = samples.back().time - samples.front().time;
  constexpr double kSlowestStep = 4;  // Seconds a row; read as milliseconds, a 250 Hz mouse.
  constexpr double kLatestStart = 15;
  if (header.units_per_second == 1 && span > 60 &&
      span >= kSlowestStep * double(samples.size() - 1)) {
    diagnostics.note(
        place, "the recording lasts {:g} s; if its times are milliseconds, head the column time_ms",
        samples.back().time);
  } else if (samples.front().time > kLatestStart) {
    diagnostics.note(
        place,
        "nothing happens for the first {:.0f} s; if these times come from a running clock, "
        "subtract the first from them all",
        samples.front().time);
  }
}

}  // namespace

bool names_recording(const std::string& source) {
  const std::string name = lower_case(source);
  return name.ends_with(".csv") || name.ends_with(".tsv");
}

std::vector<Sample> read_recording(std::string_view text, const std::string& source,
                                   Diagnostics& diagnostics) {
  const RecordingHeader header = find_recording_header(text, source);
  RecordingClock clock(header.units_per_second);
  std::vector<Sample> samples;
  bool has_buttons = false;
  read_csv(text, header.separator, source, [&](const CsvRow& row) {
    if (row.line <= header.line) return true;
    if (samples.size() == limits::kDragSteps) {
      refuse({source, row.line}, "the recording is over the limit of {} rows", limits::kDragSteps);
    }
    const Sample sample =
        read_sample(row, header, clock, !samples.empty() && samples.back().down, source);
    if (!samples.empty() && sample.time < samples.back().time) {
      refuse({source, row.line}, "time goes back from {} s to {} s; sort the rows by time",
             samples.back().time, sample.time);
    }
    samples.push_back(sample);
    has_buttons = has_buttons || !row.cell(header.down).empty();
    return true;
  });
  if (samples.empty()) refuse({source, header.line}, "the recording has no rows under its header");
  if (!has_buttons)
    refuse({source, header.line}, "the down column is empty; write 0 where the button is up");
  read_blanks_as_up_if_meant(samples, source, diagnostics);
  note_odd_times(samples, header, source, diagnostics);
  return samples;
}

int last_tick_of(std::span<const Sample> samples) {
  const int nearest = to_ticks(samples.back().time);
  return to_seconds(nearest) <= samples.back().time + kTolerance ? nearest : nearest - 1;
}

std::optional<Sample> sample_at(std::span<const Sample> samples, int tick) {
  const double time = to_seconds(tick);
  const auto reached = std::partition_point(
      samples.begin(), samples.end(), [&](const Sample& s) { return s.time <= time + kTolerance; });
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

}  // namespace letterstrings
