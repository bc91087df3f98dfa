#pragma once

#include <filesystem>
#include <set>

#include "base/error.h"
#include "io/csv.h"
#include "settings/layer.h"
#include "settings/placeholders.h"

namespace letterstrings {

/// A batch table: each row is a layer of keys, and a set of placeholders.
class Table {
 public:
  /// `wanted` are the placeholders that the scene and the file names use, in lower case. With the
  /// keys' names, they tell the header from a title above it. The `plain` columns are labels,
  /// whatever their headings.
  Table(std::string_view text, std::filesystem::path file, std::set<std::string> wanted,
        const std::vector<std::string>& plain = {});

  [[nodiscard]] int size() const { return static_cast<int>(rows_.size()); }
  [[nodiscard]] Place place_of(int row) const { return {file_.string(), rows_[row].line}; }
  /// An empty cell sets nothing.
  [[nodiscard]] Layer layer(int row) const;
  /// Every cell, by its heading in lower case.
  [[nodiscard]] std::map<std::string, std::string> cells(int row) const;
  /// The same as placeholders, in which a label such as ["One", "Two"] is a list.
  [[nodiscard]] Placeholders values(int row) const;
  /// Only the cells that set a key of these settings, or fill one of the `placeholders`. The others
  /// may be private.
  [[nodiscard]] std::map<std::string, std::string> used_cells(
      int row, const Settings& settings, const std::set<std::string>& placeholders) const;
  /// The placeholders that the cells which set keys ask for.
  [[nodiscard]] std::set<std::string> placeholders() const;
  [[nodiscard]] bool sets(std::string_view key) const;

  /// For an error that one of the row's cells caused, says which column that is and how to make it
  /// a label. Otherwise empty.
  [[nodiscard]] std::string advice_on(int row, std::string_view message) const;
  /// Tells what each column does, given the placeholders that are asked for and the names of the
  /// vars.
  void describe(const std::set<std::string>& used, const std::set<std::string>& vars,
                Diagnostics& diagnostics) const;

 private:
  struct Column {
    std::string heading;
    const Key* key = nullptr;  ///< Null for a label.
  };

  void read_header(const CsvRow& header, const std::vector<std::string>& plain);

  std::filesystem::path file_;
  char separator_ = ',';
  std::vector<Column> columns_;
  std::vector<CsvRow> rows_;
};

}  // namespace letterstrings
