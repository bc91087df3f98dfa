#include "content/names.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <optional>
#include <set>

#include "base/limits.h"
#include "base/strings.h"
#include "content/addresses.h"
#include "content/git_log.h"
#include "content/people.h"
#include "content/words.h"
#include "io/csv.h"
#include "text/unicode.h"

namespace letterstrings {
namespace {

/// Headings of columns, without their spaces, hyphens and underscores.
constexpr WordSet kNameHeadings("name, names, fullname, displayname");
constexpr WordSet kFirstNameHeadings("firstname, first, givenname, forename, vorname, prénom");
constexpr WordSet kLastNameHeadings("lastname, last, surname, familyname, nachname, nom");
constexpr WordSet kPersonHeadings(
    "contributor, contributors, author, authors, donor, donorname, supporter, backer, backername, "
    "sponsor, member, person, username, user, login, handle");
constexpr WordSet kAddressHeadings("email, emailaddress, mail");

/// A spreadsheet may end with a row that is nobody.
constexpr WordSet kTotals("total, totals, total:, grand total, subtotal, sum");

std::optional<std::size_t> column_headed(const CsvRow& row, const WordSet& headings) {
  const auto found = std::ranges::find_if(row.cells, [&](const std::string& cell) {
    return cell.size() <= limits::kEntryBytes && headings.has(joined(split(cell, " _-*"), ""));
  });
  return found == row.cells.end() ? std::nullopt : std::optional(found - row.cells.begin());
}

/// The columns whose cells, joined, are a name.
std::vector<std::size_t> name_columns(const CsvRow& header) {
  const auto first = column_headed(header, kFirstNameHeadings);
  const auto last = column_headed(header, kLastNameHeadings);
  const auto whole = column_headed(header, kNameHeadings);
  if (first && last) return {*first, *last};
  if (whole && last) return {*whole, *last};
  for (const auto column : {whole, first, column_headed(header, kPersonHeadings)}) {
    if (column) return {*column};
  }
  return {};
}

bool has_columns(std::string_view text, const std::string& source) {
  return std::ranges::any_of(kCsvSeparators, [&](char separator) {
    const std::vector<CsvRow> rows = peek_csv(text, separator, source);
    const auto is_wide = [](const CsvRow& row) { return row.cells.size() > 1; };
    return 2 * std::ranges::count_if(rows, is_wide) > std::ssize(rows);
  });
}

/// Whether a comma in the name has moved the row's later cells along.
bool is_shifted(const CsvRow& row, const CsvHeader& header, std::string_view line,
                std::size_t column) {
  if (header.separator != ',' || row.cells.size() <= header.row.cells.size()) return false;
  const auto address = column_headed(header.row, kAddressHeadings);
  if (address && *address > column && find_address(row.cell(*address))) return false;
  const bool has_moved_address = address && find_address(row.cell(*address + 1));
  const bool reads_on = line.find(std::string(row.cell(column)) + ", ") != std::string_view::npos &&
                        !find_address(row.cell(column + 1));
  return has_moved_address || reads_on;
}

Listing rows_under(const CsvHeader& header, std::string_view text, const std::string& source) {
  const std::vector<std::size_t> columns = name_columns(header.row);
  const bool has_others = header.row.cells.size() > 1;
  Listing listing{.is_of_people = !columns.empty()};
  std::string_view rest = text;
  std::string_view line;
  int number = 0;
  std::set<std::string> different;
  read_csv(text, header.separator, source, [&](const CsvRow& row) {
    if (row.line <= header.row.line) return true;
    for (; number < row.line; ++number) line = take_line(rest);
    if (has_others && is_shifted(row, header, line, columns.back())) {
      refuse({source, row.line},
             "this row has more cells than the table has headings; put quotes round a name that "
             "has a comma");
    }
    std::vector<std::string> parts;
    for (const std::size_t column : columns) parts.emplace_back(row.cell(column));
    // In a table of one column, commas are text. A row with an address has other columns after all.
    std::string name = has_others ? joined(parts, " ") : joined(row.cells, ", ");
    if (has_others && kTotals.has(trimmed(name))) return true;
    if (!has_others && find_address(name)) name = row.cell(0);
    listing.entries.push_back(
        {without_address(trimmed(replaced(name, "\n", " "))), {source, row.line}});
    // Far past the limit, the list will be refused. Repeats do not count, since they are left out.
    different.insert(caseless(listing.entries.back().text));
    return (listing.is_of_people ? different.size() : listing.entries.size()) <=
           10UL * limits::kEntries;
  });
  return listing;
}

/// A table is known by its header, whatever the file is called.
std::optional<Listing> read_table(std::string_view text, const std::string& source) {
  constexpr int kMostTitleRows = 3;
  const bool is_named_so = names_table(source);
  const auto merit = [&](const CsvRow& row, int rows_above) -> std::size_t {
    const bool is_header = !name_columns(row).empty() || column_headed(row, kAddressHeadings);
    if (!is_header || rows_above > kMostTitleRows) return 0;
    const bool has_address = std::ranges::any_of(
        row.cells, [](const std::string& cell) { return find_address(cell).has_value(); });
    // "Author, First" is somebody's name.
    const bool is_sure =
        is_named_so || (row.cells.size() > 1 &&
                        (row.cells.size() > 2 || column_headed(row, kAddressHeadings) ||
                         column_headed(row, kNameHeadings) || name_columns(row).size() == 2));
    return is_sure && !has_address
               ? row.cells.size() * (kMostTitleRows + 1 - rows_above) + (rows_above == 0 ? 1 : 0)
               : 0;
  };
  const std::optional<CsvHeader> header = find_csv_header(text, source, merit);
  if (header && !name_columns(header->row).empty()) return rows_under(*header, text, source);
  // Without a header, a name is what stands before an address.
  if (!header && (!is_named_so || find_address(text.substr(0, text.find('\n')))))
    return std::nullopt;
  if (header || has_columns(text, source))
    refuse({source}, "this table has no column of names; head the one to show \"name\"");
  return rows_under({}, text, source);
}

/// An .all-contributorsrc, a package.json, or an array of names or of objects that have one.
std::optional<Listing> read_json(std::string_view text, const std::string& source) {
  text = trimmed(text);
  while (text.starts_with("//"))
    text = trimmed(text.substr(std::min(text.find('\n'), text.size())));
  if (!text.starts_with('{') && !text.starts_with('[')) return std::nullopt;
  constexpr int kMostDepth = 6;
  const auto is_shallow = [](int depth, auto /*event*/, auto& /*value*/) {
    return depth <= kMostDepth;
  };
  const nlohmann::json json = nlohmann::json::parse(text, is_shallow, /*allow_exceptions=*/false);
  const bool is_meant = text.find("\":") != std::string_view::npos;
  if (json.is_discarded() && !is_meant) return std::nullopt;
  const nlohmann::json& people = json.contains("contributors") ? json["contributors"] : json;
  if (!people.is_array())
    refuse({source}, "this is {}, with no list of \"contributors\"",
           json.is_discarded() ? "broken JSON" : "JSON");
  Listing listing{.is_of_people = true};
  for (const nlohmann::json& person : people) {
    const nlohmann::json* name = &person;
    for (const char* key : {"login", "name"}) {
      if (person.contains(key) && person[key].is_string() && person[key] != "") name = &person[key];
    }
    const bool is_program = person.contains("login") && person["login"].is_string() &&
                            is_bot(person["login"].get<std::string>());
    if (name->is_string() && !is_program) {
      const std::string written = name->get<std::string>();
      listing.entries.push_back(
          {without_address(trimmed(written.substr(0, written.find(" (http")))), {source}});
    }
  }
  return listing;
}

Listing read_any_list(std::string_view text, const std::string& source) {
  Listing authors{.is_of_people = true};
  for (const Commit& commit : read_git_log(text, source))
    authors.entries.insert(authors.entries.end(), commit.authors.begin(), commit.authors.end());
  if (!authors.entries.empty()) return authors;
  if (std::optional<Listing> listing = read_json(text, source)) return *std::move(listing);
  if (std::optional<Listing> listing = read_table(text, source)) return *std::move(listing);
  return read_lines_of_list(text, source);
}

bool is_visible(std::string_view entry) {
  Segments graphemes(entry, Segments::Unit::kGrapheme);
  std::optional<std::string_view> grapheme = graphemes.next();
  while (grapheme && is_blank(*grapheme)) grapheme = graphemes.next();
  return grapheme.has_value();
}

/// Whether the entries are the text's lines, so that nothing was left out.
bool is_whole(const std::vector<PlacedText>& entries, std::string_view text) {
  auto entry = entries.begin();
  while (!text.empty()) {
    const std::string_view line = trimmed(take_line(text));
    if (entry != entries.end() && line == entry->text) {
      ++entry;
    } else if (is_visible(line)) {
      return false;
    }
  }
  return true;
}

}  // namespace

std::vector<PlacedText> read_names(std::string_view text, const std::string& source,
                                   Diagnostics& diagnostics) {
  const std::string plain = replaced(without_terminal_codes(text), "\u00a0", " ");
  Listing listing = read_any_list(plain, source);
  std::vector<PlacedText> entries;
  std::set<std::string> seen;
  for (PlacedText& entry : listing.entries) {
    if (entry.text.size() > limits::kEntryBytes)
      refuse(entry.place, "this entry is over the limit of {} bytes; put one entry on each line",
             limits::kEntryBytes);
    if (!is_visible(entry.text) || find_address(entry.text)) continue;
    if (listing.is_of_people && (is_bot(entry.text) || !seen.insert(caseless(entry.text)).second))
      continue;
    if (entries.size() == limits::kEntries)
      refuse(entry.place, "the list is over the limit of {} entries", limits::kEntries);
    entries.push_back(std::move(entry));
  }
  if (entries.empty() && is_whole(entries, plain))
    refuse({source}, "the list is empty; put one entry on each line");
  if (entries.empty())
    refuse({source}, "no names were found; addresses, bots, comments and headings are never shown");
  if (is_whole(entries, plain)) return entries;
  // Names are picked out by rules that can err, so the user gets to read them over.
  constexpr std::size_t kMostQuoted = 40;
  std::vector<std::string> quoted(std::min(entries.size(), kMostQuoted));
  for (std::size_t i = 0; i < quoted.size(); ++i) quoted[i] = entries[i].text;
  diagnostics.note(
      {source}, "left out all but names, such as addresses, bots and headings, and took {}: {}{}",
      counted(std::ssize(entries), "name"), joined(quoted, ", "),
      entries.size() > kMostQuoted ? ", …" : "");
  return entries;
}

}  // namespace letterstrings
