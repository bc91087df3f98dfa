#include "script/recording.h"

#include <algorithm>
#include <chrono>
#include <optional>
#include <string_view>
#include <tuple>
#include <utility>

#include "base/error.h"
#include "base/limits.h"
#include "base/strings.h"
#include "base/timing.h"
#include "base/typed.h"
#include "io/csv.h"
#include "settings/measures.h"

namespace letterstrings {
namespace {

/// Where a recording's header is, and which column holds what.
struct RecordingHeader {
  char separator = ',';
  int line = 0;
  std::size_t width = 0;
  std::size_t time = 0;
  std::size_t x = 0;
  std::size_t y = 0;
  std::size_t down = 0;
  double units_per_second = 1;
  std::size_t held_thread = 0;  ///< This and the next two are `width` if there is no such column.
  std::size_t held_node = 0;
  std::size_t held_share = 0;
};

/// Headings in the form of `plain_heading`. A later one counts only if no earlier one is there.
using Synonyms = std::vector<std::string>;

/// "Time (ms)", "time_ms" and "timeMs" are alike.
std::string plain_heading(std::string_view heading) {
  const std::string name = joined(split(lower_case(heading), " _-.()[]"), "");
  return name == "times" ? "time" : name;
}

Synonyms axis_headings(const std::string& axis) {
  Synonyms names = {axis, axis + "pos", axis + "px"};
  for (const char* kind :
       {"pos", "position", "mouse", "pointer", "cursor", "offset", "client", "page"})
    names.push_back(kind + axis);
  return names;
}

std::vector<std::string> plain_headings(const CsvRow& row) {
  std::vector<std::string> names(row.cells.size());
  std::ranges::transform(row.cells, names.begin(), plain_heading);
  return names;
}

RecordingHeader find_recording_header(std::string_view text, const std::string& source) {
  const std::optional<CsvHeader> header = find_csv_header(text, source, [](const CsvRow& row, int) {
    const std::vector<std::string> names = plain_headings(row);
    const auto has = [&](const Synonyms& any) {
      return std::ranges::find_first_of(names, any) != names.end();
    };
    return has(axis_headings("x")) && has(axis_headings("y"));
  });
  if (!header)
    refuse({source, 1}, "no header row was found; a recording starts with time,x,y,down");
  const std::vector<std::string> names = plain_headings(header->row);
  const auto count = [&](const std::string& name) { return std::ranges::count(names, name); };
  const auto first_of = [&](const Synonyms& synonyms) {
    const auto found = std::ranges::find_if(synonyms, count);
    return found == synonyms.end() ? synonyms.front() : *found;
  };
  const Place place{source, header->row.line};
  if (count("time") > 0 && count("timems") > 0)
    refuse(place, "there is both a time and a time_ms column; keep one");
  const auto column = [&](const std::string& name) -> std::size_t {
    if (count(name) != 1) {
      refuse(place, "{} column is headed \"{}\"; a recording has time (or time_ms), x, y and down",
             count(name) == 0 ? "no" : "more than one", name);
    }
    return std::ranges::find(names, name) - names.begin();
  };
  const auto spare_column = [&](const char* name) -> std::size_t {
    return std::ranges::find(names, name) - names.begin();
  };
  const std::string time =
      first_of({"time", "timems", "timestampms", "tms", "elapsedms", "ms", "timestamp",
                "timestamps", "t", "ts", "seconds", "timesec", "elapsed", "elapseds"});
  const std::string down = first_of({"down", "pressed", "mousedown", "isdown", "ispressed",
                                     "buttondown", "buttons", "button", "clicked", "click"});
  return RecordingHeader{.separator = header->separator,
                         .line = place.line,
                         .width = names.size(),
                         .time = column(time),
                         .x = column(first_of(axis_headings("x"))),
                         .y = column(first_of(axis_headings("y"))),
                         .down = column(down),
                         .units_per_second = time.ends_with("ms") ? 1000.0 : 1.0,
                         .held_thread = spare_column("heldthread"),
                         .held_node = spare_column("heldnode"),
                         .held_share = spare_column("heldshare")};
}

/// Turns a recording's time cells into seconds. If the first is the reading of a clock, they all
/// count from it.
class RecordingClock {
 public:
  /// As the heading has it.
  explicit RecordingClock(double units_per_second) : units_per_second_(units_per_second) {}

  double seconds(std::string_view cell, const Place& place);

 private:
  void start(std::string_view cell);

  double units_per_second_;
  std::optional<double> origin_;  ///< In units.
};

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
  if (!row.cell(header.held_thread).empty() && !row.cell(header.held_node).empty()) {
    const auto whole = [&](std::size_t column, int least, const char* name) {
      return static_cast<int>(read_whole(cell(column), least, limits::kNodes, name, place));
    };
    sample.held = {whole(header.held_thread, 1, "held_thread") - 1,
                   whole(header.held_node, 0, "held_node")};
    if (!row.cell(header.held_share).empty())
      sample.held_share = read_number(cell(header.held_share), 0, 1, "held_share", place);
  }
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

/// A comment such as "# substeps 4" above the header. A spreadsheet may have put it in quotes, with
/// empty cells after it.
std::optional<PlacedText> stated(std::string_view name, std::string_view text, int header_line,
                                 const std::string& source) {
  constexpr std::size_t kLongestComment = 200;
  for (int line = 1; line < header_line; ++line) {
    const std::string start =
        replaced(lower_case(take_line(text).substr(0, kLongestComment)), "\u00a0", " ");
    const std::vector<std::string> words = split(start, " \t,;|\"#");
    if (words.size() == 2 && words[0] == name && to_number(words[1]) &&
        start.find('#') != std::string::npos)
      return PlacedText{words[1], {source, line}};
  }
  return std::nullopt;
}

}  // namespace

Script parse_recording(std::string_view text, const std::string& source, Diagnostics& diagnostics) {
  const RecordingHeader header = find_recording_header(text, source);
  if (const std::optional<PlacedText> version = stated("version", text, header.line, source))
    check_version(version->text, version->place);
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
  command::Recording recording{std::make_shared<const std::vector<Sample>>(std::move(samples))};
  if (const std::optional<PlacedText> count = stated("substeps", text, header.line, source)) {
    recording.substeps =
        static_cast<int>(read_whole(count->text, 1, limits::kPasses, "substeps", count->place));
  }
  return {.source = source, .statements = {{recording}}};
}

Sample sample_for(int tick, std::optional<Vec2> position, bool down) {
  constexpr std::int64_t kStepsPerSecond = 10'000;
  const std::int64_t steps = (tick * kStepsPerSecond + kTicksPerSecond - 1) / kTicksPerSecond;
  Sample sample{.time = static_cast<double>(steps) / kStepsPerSecond};
  if (!position) return sample;
  const auto rounded = [](double at) {
    return std::floor(std::clamp(at, -limits::kCoordinate, limits::kCoordinate) * 100 + 0.5) / 100;
  };
  sample.position = {rounded(position->x), rounded(position->y)};
  sample.down = down;
  return sample;
}

std::string recording_text(std::span<const Sample> samples, int substeps, char separator) {
  std::string text =
      fmt::format("# version {}\n# substeps {}\ntime,x,y,down,held_thread,held_node,held_share\n",
                  kFormatVersion, substeps);
  for (const Sample& sample : samples) {
    const auto& [position, held] = std::tie(sample.position, sample.held);
    text += fmt::format("{},{},{},{}\n", sample.time,
                        position ? fmt::format("{},{}", position->x, position->y) : ",",
                        int{sample.down},
                        held ? fmt::format("{},{},{:.6g}", held->thread + 1, held->node,
                                           sample.held_share.value_or(0))
                             : ",,");
  }
  std::ranges::replace(text, ',', separator);
  return text;
}

}  // namespace letterstrings
