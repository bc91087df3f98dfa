#pragma once

#include <optional>

#include "batch/manifest.h"
#include "batch/table.h"
#include "render/still.h"

namespace letterstrings {

/// What `batch` was asked to make.
struct BatchOrder {
  std::filesystem::path scene_file;
  Layer scene;
  Layer flags;
  std::vector<std::uint32_t> seeds;  ///< If empty, each row has its own seed.
  std::filesystem::path table_file;
  std::vector<std::string> plain_columns;  ///< Labels, though they may be headed like a key.
  std::vector<std::string> presets;        ///< If empty, each row has its own.
  std::string output;                      ///< With placeholders; empty for the usual name.
  std::optional<StillJob> still;
  std::optional<StillJob> poster;
  int strip = 0;  ///< How many moments of each clip a sheet shows; 0 for one.
  Shard shard;
};

/// One clip of a batch, before it is made.
struct ListedClip {
  Brief brief;
  ClipRecord record;  ///< What is known so far.
  Diagnostics diagnostics;

  [[nodiscard]] bool is_sequence() const {
    return !record.still && brief.settings.output.format == Format::kPng;
  }
};

/// The clips of a whole batch: for each row, each preset, and for each of those, each seed.
class ClipList {
 public:
  ClipList(const BatchOrder& order, Assets& assets);

  [[nodiscard]] int size() const { return designs() * seeds_per_design(); }
  /// A design is a row with a preset. Its clips differ only by their seeds.
  [[nodiscard]] int designs() const { return (table_ ? table_->size() : 1) * presets_per_row(); }
  [[nodiscard]] int seeds_per_design() const {
    return std::max(1, static_cast<int>(order_->seeds.size()));
  }
  /// The placeholders that would give each clip a name of its own.
  [[nodiscard]] std::string naming_advice() const;
  /// For a message about a clip.
  [[nodiscard]] Place place_of(int clip) const;
  /// An error about a clip, with advice if a column of the table caused it.
  [[nodiscard]] std::string explained(int clip, const std::string& message) const {
    return table_ ? message + table_->advice_on(row_of(clip), message) : message;
  }
  [[nodiscard]] Purpose purpose() const {
    return order_->still ? order_->still->purpose() : Purpose{Purpose::Use::kClip};
  }
  [[nodiscard]] const std::optional<Table>& table() const { return table_; }
  /// Tells what each column does, if there is a table.
  void describe_table(Diagnostics& diagnostics) const;

  [[nodiscard]] ListedClip at(int clip) const;
  /// A hash of the program's version, the settings and the contents of the files that they name.
  [[nodiscard]] std::string fingerprint(const Brief& brief) const;
  /// The part of the output's name before any placeholder, which holds every clip.
  [[nodiscard]] std::filesystem::path folder() const;

 private:
  [[nodiscard]] int presets_per_row() const {
    return std::max(1, static_cast<int>(order_->presets.size()));
  }
  [[nodiscard]] int row_of(int clip) const { return clip / seeds_per_design() / presets_per_row(); }
  /// Empty if the order names none.
  [[nodiscard]] std::string preset_of(int clip) const;
  [[nodiscard]] std::string usual_name() const;
  /// The name may decide the format, so this completes the settings too.
  void name_output(ClipRecord& record, Settings& settings) const;

  const BatchOrder* order_;
  Assets* assets_;
  std::set<std::string> wanted_;  ///< The placeholders that names and texts ask for.
  std::optional<Table> table_;
};

}  // namespace letterstrings
