#pragma once

#include <functional>
#include <map>
#include <mutex>

#include "batch/manifest.h"
#include "io/files.h"

namespace letterstrings {

// A batch's clips as they lie on disk.

/// Fills in the record's size and SHA-256 from its file, or from a sequence's frames in order.
/// Returns false if any is missing.
bool measure_output(ClipRecord& record);

/// Fills in a poster's size and SHA-256 likewise.
bool measure_output(Poster& poster);

/// Removes the temporaries that a killed run left for these clips and files.
void sweep_temporaries(const std::vector<ClipRecord>& clips,
                       const std::vector<std::filesystem::path>& files);

/// A hidden file beside the clips that gains a line as each is finished, so that a killed batch can
/// be resumed. Threads may share one.
class Journal {
 public:
  Journal(const std::filesystem::path& folder, Shard shard);

  /// Learns what earlier runs made, from the journal and from their manifest if there is one.
  void recall(const std::filesystem::path& manifest_file);
  /// The earlier record of this clip, if it had the same inputs and its file is still whole. Its
  /// poster has a hash only if that is whole too.
  [[nodiscard]] std::optional<ClipRecord> finished(const ClipRecord& planned) const;

  /// Adds what it has recalled to the file, which other runs may be adding to.
  void open();
  void add(const ClipRecord& record);
  /// Leaves a line for each clip that no manifest has taken over, or else no file.
  void close(const Manifest& manifest, bool manifest_written);

 private:
  void append(std::string_view lines);

  std::filesystem::path file_;
  std::map<std::filesystem::path, ClipRecord> earlier_;
  std::mutex mutex_;
  Descriptor descriptor_;
};

}  // namespace letterstrings
