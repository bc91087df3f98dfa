#include "batch/table.h"

#include <algorithm>
#include <array>

#include "base/limits.h"
#include "base/strings.h"
#include "base/typed.h"

namespace letterstrings {
namespace {

/// The headings without a dot that set a key. No more may be added, since any other may be a label
/// in a stored table.
constexpr auto kPlainHeadings = std::to_array<std::string_view>(
    {"version", "kind",       "seed", "drag",   "duration",   "loop",       "pose",
     "text",    "text-file",  "font", "shape",  "shape-file", "shape-text", "threads",
     "theme",   "background", "ink",  "cursor", "caption",    "subtitle",   "view",
     "size",    "scale",      "fps",  "preset", "quality",    "format",     "audio"});

/// "Shape Text", "shape_text" and "--shape-text" all name the flag.
const Key* key_for(std::string_view heading) {
  if (heading.find('.') != std::string_view::npos) return find_key(heading);
  const std::string flag = joined(split(lower_case(heading), " _-"), "-");
  if (std::ranges::count(kPlainHeadings, flag) == 0) return nullptr;
  const auto flagged = std::ranges::find(all_keys(), flag, &Key::flag);
  return flagged == all_keys().end() ? find_key(heading) : &*flagged;
}

/// A header names the most known columns; of such rows, it is the widest.
std::size_t merit_as_header(const CsvRow& row, const std::set<std::string>& wanted) {
  std::set<std::string> known;
  for (const std::string& cell : row.cells) {
    if (wanted.contains(lower_case(cell)) || key_for(cell) != nullptr)
      known.insert(lower_case(cell));
  }
  // With nothing known, a wider row is a header only if the rows above it are single cells.
  if (known.empty()) return std::min<std::size_t>(row.cells.size(), 2);
  return known.size() * (limits::kTableColumns + 1) + row.cells.size();
}

}  // namespace

Table::Table(std::string_view text, std::filesystem::path file, std::set<std::string> wanted,
             const std::vector<std::string>& plain)
    : file_(std::move(file)) {
  for (const std::string& heading : plain) wanted.insert(lower_case(trimmed(heading)));
  const std::string source = file_.string();
  const auto merit = [&](const CsvRow& row, int) { return merit_as_header(row, wanted); };
  const CsvHeader found = find_csv_header(text, source, merit).value_or(CsvHeader());
  const CsvRow& header = found.row;
  separator_ = found.separator;
  if (!header.cells.empty()) read_header(header, plain);
  read_csv(text, separator_, source, [&](CsvRow& row) {
    if (row.line <= header.line) return true;
    if (rows_.size() == limits::kClips) {
      refuse({source, row.line}, "the batch is over the limit of {} clips", limits::kClips);
    }
    rows_.push_back(row);
    return true;
  });
  if (rows_.empty()) refuse({source}, "the table has no rows under a header");
}

void Table::read_header(const CsvRow& header, const std::vector<std::string>& plain) {
  std::vector<std::string> headings(header.cells.size());
  std::ranges::transform(header.cells, headings.begin(), lower_case);
  std::set<std::string> labels;
  for (const std::string& heading : plain)
    labels.insert(headings[choose(heading, headings, "column", {"--plain"})]);
  std::set<std::string> seen;
  for (const std::string& heading : header.cells) {
    const Key* key = labels.contains(lower_case(heading)) ? nullptr : key_for(heading);
    if (!heading.empty() && !seen.insert(key ? key->name : lower_case(heading)).second) {
      refuse({file_.string(), header.line}, "two columns are {}; keep one{}",
             in_quotes(key ? key->name : heading), key ? ", or make one a label with --plain" : "");
    }
    columns_.push_back({heading, key});
  }
}

Layer Table::layer(int row) const {
  const CsvRow& cells = rows_[row];
  if (cells.cells.size() > columns_.size()) {
    refuse(place_of(row),
           "the row has {} cells but the header has {}; put quotes round a cell with \"{}\" in it",
           cells.cells.size(), columns_.size(), separator_);
  }
  Layer layer;
  for (std::size_t i = 0; i < cells.cells.size(); ++i) {
    const Key* key = columns_[i].key;
    if (key == nullptr || cells.cells[i].empty()) continue;
    const Place place{file_.string(), cells.line, static_cast<int>(i) + 1};
    const std::string text =
        key->is_quantity() ? with_decimal_point(cells.cells[i], separator_, place) : cells.cells[i];
    layer.assign(*key, typed_value(*key, text, place, file_.parent_path()));
  }
  return layer;
}

std::map<std::string, std::string> Table::cells(int row) const {
  std::map<std::string, std::string> named;
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    const Column& column = columns_[i];
    if (column.heading.empty()) continue;
    const std::string_view cell = rows_[row].cell(i);
    named[lower_case(column.heading)] = column.key != nullptr && column.key->is_quantity()
                                            ? with_decimal_point(cell, ';', {})
                                            : std::string(cell);
  }
  return named;
}

Placeholders Table::values(int row) const {
  Placeholders placeholders{.values = cells(row), .strict = true, .data_source = file_.string()};
  const Key of_texts{.form = value_types::Form::kPhrases};
  for (const auto& [heading, key] : columns_) {
    const std::string name = lower_case(heading);
    placeholders.places[name] = place_of(row);
    if (key != nullptr || name.empty()) continue;
    try {
      const Value value = typed_value(of_texts, placeholders.values.at(name), {}, {});
      if (value.items.size() == 1) {
        placeholders.values[name] = value.items.front();
      } else if (value.items.size() <= limits::kVarValues) {
        placeholders.values.erase(name);
        placeholders.lists[name] = value.items;
      }
    } catch (const Error&) {
      continue;  // Text that only starts with a bracket, as "[draft] Title" does, is text.
    }
  }
  return placeholders;
}

std::map<std::string, std::string> Table::used_cells(
    int row, const Settings& settings, const std::set<std::string>& placeholders) const {
  std::map<std::string, std::string> used = cells(row);
  for (const auto& [heading, key] : columns_) {
    const std::string name = lower_case(heading);
    const auto var = settings.vars.find(name);
    const bool is_overridden = var != settings.vars.end() && var->second.place.source == "--var";
    const bool sets_key = key != nullptr && settings.place_of(key->name).source == file_.string();
    if (!sets_key && (!placeholders.contains(name) || is_overridden)) used.erase(name);
  }
  return used;
}

std::set<std::string> Table::placeholders() const {
  std::set<std::string> names;
  for (const CsvRow& row : rows_) {
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      if (columns_[i].key != nullptr) names.merge(placeholder_names(row.cell(i)));
    }
  }
  return names;
}

bool Table::sets(std::string_view key) const {
  return std::any_of(columns_.begin(), columns_.end(), [&](const Column& column) {
    return column.key != nullptr && column.key->name == key;
  });
}

std::string Table::advice_on(int row, std::string_view message) const {
  for (int i = 0; i < std::ssize(columns_); ++i) {
    const auto& [heading, key] = columns_[i];
    if (key == nullptr) continue;
    // A file that cannot be read is blamed by its name, and anything else by its cell.
    const Place cell{file_.string(), rows_[row].line, i + 1};
    const Place named{(file_.parent_path() / rows_[row].cell(i)).string()};
    const bool names_file = key->names_files() && !rows_[row].cell(i).empty();
    if (message.starts_with(cell.prefixed("")) ||
        (names_file && message.starts_with(named.prefixed("")))) {
      return fmt::format(" (the column {0} sets {1}; --plain {0} makes it a label)",
                         in_quotes(heading), key->name);
    }
  }
  return "";
}

void Table::describe(const std::set<std::string>& used, const std::set<std::string>& vars,
                     Diagnostics& diagnostics) const {
  const Place place{file_.string()};
  std::vector<std::string> mapping;
  for (const Column& column : columns_) {
    if (column.heading.empty()) continue;
    const std::string name = lower_case(column.heading);
    mapping.push_back(in_quotes(column.heading) + (column.key ? " sets " + column.key->name
                                                   : vars.contains(name) ? " sets the var " + name
                                                                         : " is a label"));
  }
  diagnostics.note(place, "{}; {}", counted(size(), "row"), joined(mapping, ", "));
  for (const Column& column : columns_) {
    if (column.key != nullptr || column.heading.empty() ||
        used.contains(lower_case(column.heading)))
      continue;
    const std::optional<std::string> nearest = nearest_name(column.heading, names_of(all_keys()));
    diagnostics.note(place, "the label {} is not used in any name or text{}",
                     in_quotes(column.heading),
                     nearest ? fmt::format("; did you mean the key {}?", *nearest) : "");
  }
}

}  // namespace letterstrings
