#pragma once

#include <filesystem>
#include <map>

#include "settings/settings.h"

/// What an output path means, and what it must not be.
namespace letterstrings {

/// The format that the path's extension names, unless `forced`; else that of the settings.
Format clip_format(const std::filesystem::path& path, const Settings& settings, bool forced);

/// Refuses a name that a PNG should not have.
void check_still_path(const std::filesystem::path& path);

/// The files that a run reads, which it must not write.
class ProtectedFiles {
 public:
  void add(const std::filesystem::path& input);

  /// With `is_sequence`, the path is a pattern.
  void refuse_overwriting(const std::filesystem::path& output, bool is_sequence = false) const;

 private:
  std::map<std::filesystem::path, std::filesystem::path> by_real_path_;
};

}  // namespace letterstrings
