#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/geometry.h"
#include "batch/selection.h"
#include "encode/sink.h"

namespace letterstrings {

/// Enough for a million clips.
inline constexpr int kManifestMegabytes = 2000;

/// A moment of a clip, as a PNG beside it.
struct Poster {
  double at = 0;  ///< Seconds.
  std::filesystem::path path;
  std::int64_t bytes = 0;
  std::string sha256;
};

/// What became of one clip of a batch.
struct ClipRecord {
  int index = 0;  ///< In the whole batch, from 0.
  std::uint32_t seed = 0;
  int row = 0;                                ///< From 1; 0 without a table.
  std::string preset;                         ///< From --presets; else empty.
  std::map<std::string, std::string> values;  ///< What [vary] drew.
  std::map<std::string, std::string> cells;   ///< Those of its row that it uses.
  std::filesystem::path path;
  std::string format;
  bool still = false;
  int strip = 0;  ///< The moments that a still has, or that a sheet shows of a clip; 0 for one.
  Size size;
  int frames = 0;
  double duration = 0;
  std::int64_t bytes = 0;
  std::string sha256;
  std::string fingerprint;  ///< A hash of everything that decides the clip's bytes.
  std::optional<Poster> poster;
  std::vector<std::string> warnings;
  std::string error;  ///< Empty if it was made.

  /// Whether its file, and its poster if it has one, are written.
  [[nodiscard]] bool is_whole() const {
    return !sha256.empty() && (!poster || !poster->sha256.empty());
  }
  /// If it is a PNG sequence.
  [[nodiscard]] std::optional<FramePattern> frame_pattern() const {
    return format == "png" && !still ? FramePattern::parse(path) : std::nullopt;
  }
  /// The frame that stands for it: well into the action, but quick to reach.
  [[nodiscard]] int thumbnail_frame() const {
    return duration > 0 ? static_cast<int>(frames * std::min(0.5, 2.5 / duration)) : 0;
  }
  /// The file that has that frame.
  [[nodiscard]] std::filesystem::path thumbnail_file() const {
    const std::optional<FramePattern> pattern = frame_pattern();
    return pattern ? pattern->file(thumbnail_frame()) : path;
  }
  /// Its file's name or, for a sequence, its folder's.
  [[nodiscard]] std::string title() const {
    return (frame_pattern() ? path.parent_path() : path).filename().string();
  }
  /// Its row, its preset, its seed and what that drew.
  [[nodiscard]] std::string details() const;
};

struct Manifest {
  std::string program;
  std::string batch;  ///< The same in all the shards of one batch.
  int total = 0;      ///< Clips in all those shards.
  Shard shard;
  std::map<std::filesystem::path, std::string> inputs;  ///< Each with its SHA-256.
  std::vector<ClipRecord> clips;

  [[nodiscard]] int failed() const;
  /// A message for each clip that failed.
  [[nodiscard]] std::vector<std::string> failures() const;
  [[nodiscard]] std::int64_t bytes() const;
};

/// A warning or an error, with the files that it names as seen from the folder that `file` is in.
std::string message_seen_from(const std::filesystem::path& file, const std::string& message);

/// Paths are written relative to the file's folder, so that it can move with its clips.
std::string to_json(const Manifest& manifest, const std::filesystem::path& file);
Manifest parse_manifest(std::string_view text, const std::filesystem::path& file);
Manifest read_manifest(const std::filesystem::path& file);

/// One record on one line, for the journal.
std::string to_json_line(const ClipRecord& record, const std::filesystem::path& file);
/// Passes over lines that are not records, as the last may be after a kill.
std::vector<ClipRecord> parse_json_lines(std::string_view text, const std::filesystem::path& file);

}  // namespace letterstrings
