#include "content/names.h"

#include <algorithm>
#include <utility>

#include "base/limits.h"
#include "base/strings.h"
#include "io/csv.h"
#include "text/unicode.h"

namespace letterstrings {
namespace {

bool heads_names(const std::string& cell) {
  const std::string plain = joined(split(lower_case(cell), " _-"), "");
  return plain == "name" || plain == "names" || plain == "fullname" || plain == "displayname";
}

bool has_columns(std::string_view text, const std::string& source) {
  return std::ranges::any_of(kCsvSeparators, [&](char separator) {
    const std::vector<CsvRow> rows = peek_csv(text, separator, source);
    const auto is_wide = [](const CsvRow& row) { return row.cells.size() > 1; };
    return 2 * std::ranges::count_if(rows, is_wide) > std::ssize(rows);
  });
}

/// Each name stays on the line that it had, for messages.
std::string column_of_names(std::string_view text, const std::string& source) {
  constexpr int kMostTitleRows = 3;
  const auto is_header = [](const CsvRow& row, int rows_above) {
    return rows_above <= kMostTitleRows && std::ranges::any_of(row.cells, heads_names);
  };
  const CsvHeader header = find_csv_header(text, source, is_header).value_or(CsvHeader());
  const std::vector<std::string>& headings = header.row.cells;
  if (headings.empty() && has_columns(text, source)) {
    refuse({source},
           "this table has several columns; head the one to show \"name\", or save the list as a "
           ".txt file");
  }
  const auto column = std::ranges::find_if(headings, heads_names) - headings.begin();
  std::string names;
  int line = 1;
  read_csv(text, header.separator, source, [&](const CsvRow& row) {
    if (row.line <= header.row.line) return true;
    names.append(row.line - std::exchange(line, row.line), '\n');
    // In a table of one column, commas are text.
    names += replaced(headings.size() > 1 ? std::string(row.cell(column)) : joined(row.cells, ", "),
                      "\n", " ");
    return true;
  });
  return names;
}

std::vector<PlacedText> list_entries(std::string_view text, const std::string& source) {
  std::vector<PlacedText> entries;
  for (int line = 1; !text.empty(); ++line) {
    const std::string_view entry = trimmed(take_line(text));
    if (entry.size() > limits::kEntryBytes)
      refuse({source, line}, "this entry is over the limit of {} bytes; put one entry on each line",
             limits::kEntryBytes);
    Segments graphemes(entry, Segments::Unit::kGrapheme);
    std::optional<std::string_view> grapheme = graphemes.next();
    while (grapheme && is_blank(*grapheme)) grapheme = graphemes.next();
    if (!grapheme) continue;
    if (entries.size() == limits::kEntries)
      refuse({source, line}, "the list is over the limit of {} entries", limits::kEntries);
    entries.push_back({std::string(entry), {source, line}});
  }
  if (entries.empty()) refuse({source}, "the list is empty; put one entry on each line");
  return entries;
}

}  // namespace

std::vector<PlacedText> read_names(std::string_view text, const std::string& source) {
  return names_table(source) ? list_entries(column_of_names(text, source), source)
                             : list_entries(text, source);
}

}  // namespace letterstrings
