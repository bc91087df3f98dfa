#include "script/recording_header.h"

#include <algorithm>
#include <optional>

#include "base/strings.h"
#include "io/csv.h"

namespace letterstrings {
namespace {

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

std::optional<RecordingHeader> as_header(const CsvRow& row, char separator,
                                         const std::string& source) {
  std::vector<std::string> names(row.cells.size());
  std::ranges::transform(row.cells, names.begin(), plain_heading);
  const auto count = [&](const std::string& name) { return std::ranges::count(names, name); };
  const auto first_of = [&](const Synonyms& synonyms) {
    const auto found = std::ranges::find_if(synonyms, count);
    return found == synonyms.end() ? synonyms.front() : *found;
  };
  const std::string x = first_of(axis_headings("x"));
  const std::string y = first_of(axis_headings("y"));
  if (count(x) == 0 || count(y) == 0) return std::nullopt;

  const Place place{source, row.line};
  if (count("time") > 0 && count("timems") > 0)
    refuse(place, "there is both a time and a time_ms column; keep one");
  const auto column = [&](const std::string& name) -> std::size_t {
    if (count(name) != 1) {
      refuse(place, "{} column is headed \"{}\"; a recording has time (or time_ms), x, y and down",
             count(name) == 0 ? "no" : "more than one", name);
    }
    return std::ranges::find(names, name) - names.begin();
  };
  const std::string time =
      first_of({"time", "timems", "timestampms", "tms", "elapsedms", "ms", "timestamp",
                "timestamps", "t", "ts", "seconds", "timesec", "elapsed", "elapseds"});
  const std::string down = first_of({"down", "pressed", "mousedown", "isdown", "ispressed",
                                     "buttondown", "buttons", "button", "clicked", "click"});
  return RecordingHeader{.separator = separator,
                         .line = row.line,
                         .width = names.size(),
                         .time = column(time),
                         .x = column(x),
                         .y = column(y),
                         .down = column(down),
                         .units_per_second = time.ends_with("ms") ? 1000.0 : 1.0};
}

}  // namespace

RecordingHeader find_recording_header(std::string_view text, const std::string& source) {
  for (const char separator : kCsvSeparators) {
    for (const CsvRow& row : peek_csv(text, separator, source)) {
      if (const auto header = as_header(row, separator, source)) return *header;
    }
  }
  refuse({source, 1}, "no header row was found; a recording starts with time,x,y,down");
}

}  // namespace letterstrings
