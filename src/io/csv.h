#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"

namespace letterstrings {

struct CsvRow {
  int line = 0;                    ///< Where the row starts, from 1.
  std::vector<std::string> cells;  ///< Trimmed, without the empty ones at the end.

  [[nodiscard]] std::string_view cell(std::size_t column) const {
    return column < cells.size() ? std::string_view(cells[column]) : std::string_view();
  }
};

/// Calls `visit` with each row that has any text, until it returns false. Refuses a quote that is
/// never closed, which would swallow the rows after it.
void read_csv(std::string_view text, char separator, const std::string& source,
              const std::function<bool(CsvRow&)>& visit);

/// The first rows of a table, enough to find its header in.
std::vector<CsvRow> peek_csv(std::string_view text, char separator, const std::string& source);

struct CsvHeader {
  CsvRow row;
  char separator = ',';
};

/// Tries the first rows of a table with each separator, and returns the row that `score` rates
/// highest, or the first of equals. A row that scores 0 is no header.
std::optional<CsvHeader> find_csv_header(
    std::string_view text, const std::string& source,
    const std::function<std::size_t(const CsvRow&, int rows_above)>& score);

/// Whether the file's name ends in .csv or .tsv.
bool names_table(const std::string& file);

/// What spreadsheets and people put between cells.
inline constexpr std::string_view kCsvSeparators = ",;\t|";

/// A number that a spreadsheet has saved with a decimal comma, with a point in its place.
/// Other text is returned as it is. Refuses "1,234" unless `separator` shows which is meant.
std::string with_decimal_point(std::string_view cell, char separator, const Place& place);

}  // namespace letterstrings
