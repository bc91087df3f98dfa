#include "io/csv.h"

#include <csv.h>

#include <algorithm>
#include <memory>

#include "base/limits.h"
#include "base/strings.h"
#include "base/typed.h"
#include "io/input_file.h"

namespace letterstrings {
namespace {

/// What libcsv's callbacks fill. They do not throw, since they return through C.
struct RowBuilder {
  CsvRow row;
  bool complete = false;
  bool too_wide = false;
  std::string_view written;  ///< The text from this row on.
  bool ran_on = false;       ///< A stray quote has joined lines into one cell.

  static void add_cell(void* text, std::size_t size, void* self) {
    auto& builder = *static_cast<RowBuilder*>(self);
    builder.too_wide = builder.row.cells.size() >= limits::kTableColumns;
    if (builder.too_wide) return;
    const std::string_view cell(static_cast<const char*>(text), size);
    // libcsv forgives a lone quote in a quoted cell, which is harmless only within one line.
    if (cell.find('\n') != std::string_view::npos && cell.find('"') != std::string_view::npos) {
      const std::string proper = '"' + replaced(std::string(cell), "\"", "\"\"") + '"';
      builder.ran_on |= builder.written.find(proper) == std::string_view::npos;
    }
    builder.row.cells.emplace_back(trimmed(cell));
  }
  static void end_row(int /*terminator*/, void* self) {
    static_cast<RowBuilder*>(self)->complete = true;
  }
};

/// Whether the row is the `|---|:-:|` under the header of a Markdown table.
bool is_markdown_rule(const std::vector<std::string>& cells, char separator) {
  return separator == '|' && cells.size() > 1 && cells.back().find("--") != std::string::npos &&
         std::ranges::all_of(cells, [](const std::string& cell) {
           return cell.find_first_not_of("-:") == std::string::npos;
         });
}

/// Returns the line of a quote that is not closed at the end of its cell, or 0.
int parse(std::string_view text, char separator, const std::string& source,
          const std::function<bool(CsvRow&)>& visit) {
  csv_parser parser{};
  csv_init(&parser, CSV_REPALL_NL);
  const std::unique_ptr<csv_parser, decltype(&csv_free)> owner(&parser, csv_free);
  csv_set_delim(&parser, static_cast<unsigned char>(separator));
  csv_set_space_func(&parser, [](unsigned char c) { return c == ' ' ? 1 : 0; });
  csv_set_blk_size(&parser, 1 << 20);

  RowBuilder builder{.row = {.line = 1}, .written = text};
  for (int line = 1; !text.empty(); ++line) {
    const std::size_t end = std::min(text.find('\n'), text.size());
    csv_parse(&parser, text.data(), end, RowBuilder::add_cell, RowBuilder::end_row, &builder);
    csv_parse(&parser, "\n", 1, RowBuilder::add_cell, RowBuilder::end_row, &builder);
    text.remove_prefix(std::min(end + 1, text.size()));
    if (builder.too_wide) {
      refuse({source, line}, "the row is over the limit of {} columns", limits::kTableColumns);
    }
    if (builder.ran_on) break;
    if (!builder.complete) continue;
    std::vector<std::string>& cells = builder.row.cells;
    while (!cells.empty() && cells.back().empty()) cells.pop_back();
    if (!cells.empty() && !is_markdown_rule(cells, separator) && !visit(builder.row)) return 0;
    cells.clear();
    builder.written = text;
    builder.row.line = line + 1;
    builder.complete = false;
    if (text.empty()) return 0;
  }
  return builder.row.line;
}

}  // namespace

void read_csv(std::string_view text, char separator, const std::string& source,
              const std::function<bool(CsvRow&)>& visit) {
  if (text.empty()) return;
  const auto visit_checked = [&](CsvRow& row) {
    if (row.cells.size() == 1 && row.cells[0].find('\n') == std::string::npos)
      refuse_fence(row.cells[0], {source, row.line});
    return visit(row);
  };
  if (const int line = parse(text, separator, source, visit_checked)) {
    refuse({source, line},
           "a quote opens in this row and never closes its cell; put quotes round the whole cell, "
           "and write a quote within it as \"\"");
  }
}

std::vector<CsvRow> peek_csv(std::string_view text, char separator, const std::string& source) {
  constexpr std::size_t kRows = 50;
  std::vector<CsvRow> rows;
  parse(text, separator, source, [&](CsvRow& row) {
    rows.push_back(row);
    return rows.size() < kRows;
  });
  return rows;
}

std::optional<CsvHeader> find_csv_header(
    std::string_view text, const std::string& source,
    const std::function<std::size_t(const CsvRow&, int rows_above)>& score) {
  std::optional<CsvHeader> header;
  std::size_t best = 0;
  for (const char separator : kCsvSeparators) {
    int rows_above = 0;
    for (const CsvRow& row : peek_csv(text, separator, source)) {
      const std::size_t merit = score(row, rows_above++);
      if (merit > best) header = {row, separator};
      best = std::max(best, merit);
    }
  }
  return header;
}

bool names_table(const std::string& file) {
  const std::string name = lower_case(file);
  return name.ends_with(".csv") || name.ends_with(".tsv");
}

std::string with_decimal_point(std::string_view cell, char separator, const Place& place) {
  const std::size_t comma = cell.find(',');
  if (comma == std::string_view::npos) return std::string(cell);
  std::string pointed(cell);
  pointed[comma] = '.';
  const std::string_view number = std::string_view(pointed).substr(0, cell.find_first_of("ms"));
  if (!to_number(number)) return std::string(cell);
  const std::size_t first_digit = number.find_first_of(kDigits);
  const bool could_group = number.size() == comma + 4 && first_digit < comma &&
                           comma - first_digit <= 3 && number[first_digit] != '0';
  if (could_group && separator == ',') {
    refuse(place, "{} could be {} or {}; write it without the comma", in_quotes(cell), pointed,
           replaced(std::string(cell), ",", ""));
  }
  return pointed;
}

}  // namespace letterstrings
