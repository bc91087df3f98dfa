#pragma once

#include "base/error.h"
#include "batch/manifest.h"

namespace letterstrings {

/// One static page that plays the clips, to be saved as `file`.
std::string gallery_page(const Manifest& manifest, const std::filesystem::path& file);

/// The files that sum a batch up. An empty path is not wanted.
struct Reports {
  std::filesystem::path manifest;
  std::filesystem::path sheet;
  std::filesystem::path gallery;

  /// With `{shard}` filled in.
  [[nodiscard]] Reports for_shard(Shard shard) const;
  /// Every file that will be written for this many clips.
  [[nodiscard]] std::vector<std::filesystem::path> files(std::size_t clips) const;
  /// Fails now if one cannot be written.
  void check_writable() const;
  void write(const Manifest& made, int jobs, Diagnostics& diagnostics) const;
};

/// Joins the manifests of a batch's shards, as if one process had made all the clips. Refuses
/// reports that would overwrite those manifests or their clips.
Manifest gather(const std::vector<std::filesystem::path>& files, const Reports& reports,
                Diagnostics& diagnostics);

}  // namespace letterstrings
