#include "batch/journal.h"

#include <fcntl.h>

#include <set>

#include "codec/sha256.h"
#include "io/input_file.h"
#include "io/output_file.h"

namespace letterstrings {

namespace fs = std::filesystem;

namespace {

template <typename Output>
bool measure(Output& output, const std::optional<FramePattern>& pattern, int files) {
  Sha256 hash;
  output.bytes = 0;
  for (int i = 0; i < files; ++i) {
    const std::int64_t bytes = hash.add_file(pattern ? pattern->file(i) : output.path);
    if (bytes < 0) return false;
    output.bytes += bytes;
  }
  output.sha256 = hash.finish();
  return true;
}

}  // namespace

bool measure_output(ClipRecord& record) {
  const std::optional<FramePattern> pattern = record.frame_pattern();
  return measure(record, pattern, pattern ? record.frames : 1);
}

bool measure_output(Poster& poster) { return measure(poster, std::nullopt, 1); }

void sweep_temporaries(const std::vector<ClipRecord>& clips, const std::vector<fs::path>& files) {
  struct Folder {
    std::set<std::string> prefixes;
    std::vector<FramePattern> patterns;
  };
  std::map<fs::path, Folder> folders;
  const auto add = [&](const fs::path& file) {
    const fs::path real = resolved_path(file);
    folders[real.parent_path()].prefixes.insert(temporary_prefix(real));
  };
  for (const fs::path& file : files) add(file);
  for (const ClipRecord& clip : clips) {
    if (clip.poster) add(clip.poster->path);
    const std::optional<FramePattern> pattern = clip.frame_pattern();
    pattern ? folders[resolved_path(pattern->file(0)).parent_path()].patterns.push_back(*pattern)
            : add(clip.path);
  }
  for (const auto& [path, folder] : folders) {
    std::error_code absent;
    for (const fs::directory_entry& entry : fs::directory_iterator(path, absent)) {
      const std::optional<std::string> prefix = prefix_of_temporary(entry.path());
      if (!prefix || prefix->size() < 3) continue;
      const std::string name = prefix->substr(1, prefix->size() - 2);
      const auto is_frame = [&](const FramePattern& pattern) {
        return pattern.number_of(name).has_value();
      };
      if (folder.prefixes.contains(*prefix) ||
          std::any_of(folder.patterns.begin(), folder.patterns.end(), is_frame)) {
        remove_if_abandoned(entry.path());
      }
    }
  }
}

namespace {

/// The last record of each path.
void learn(const std::vector<ClipRecord>& records, std::map<fs::path, ClipRecord>& known) {
  for (const ClipRecord& record : records) {
    if (!record.error.empty()) continue;
    // Resuming needs no cells, and an older record has the private ones too.
    (known[in_real_folder(record.path)] = record).cells.clear();
  }
}

}  // namespace

Journal::Journal(const fs::path& folder, Shard shard)
    : file_(folder / fmt::format(".letterstrings-journal-{}-of-{}", shard.index, shard.count)) {}

void Journal::recall(const fs::path& manifest_file) {
  std::error_code absent;
  try {
    if (fs::is_regular_file(manifest_file, absent))
      learn(read_manifest(manifest_file).clips, earlier_);
  } catch (const Error&) {
    earlier_.clear();  // A damaged manifest vouches for nothing, and this run replaces it.
  }
  if (fs::is_regular_file(file_, absent)) {
    learn(parse_json_lines(read_bytes(file_, kManifestMegabytes, "journal"), file_), earlier_);
  }
}

std::optional<ClipRecord> Journal::finished(const ClipRecord& planned) const {
  const auto found = earlier_.find(in_real_folder(planned.path));
  if (found == earlier_.end() || found->second.fingerprint != planned.fingerprint)
    return std::nullopt;
  const ClipRecord& earlier = found->second;
  ClipRecord record = planned;
  record.size = earlier.size;
  record.frames = earlier.frames;
  record.duration = earlier.duration;
  record.warnings = earlier.warnings;
  if (!measure_output(record) || record.sha256 != earlier.sha256) return std::nullopt;
  if (std::optional<Poster> poster = record.poster;
      poster && earlier.poster && poster->at == earlier.poster->at && measure_output(*poster) &&
      poster->sha256 == earlier.poster->sha256) {
    record.poster = poster;
  }
  return record;
}

void Journal::open() {
  std::error_code reported_on_opening;
  fs::create_directories(file_.parent_path(), reported_on_opening);
  do {
    descriptor_ = Descriptor(::open(file_.c_str(), O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666));
    if (!descriptor_.is_open()) fail({file_.string()}, "cannot write: {}", system_reason(errno));
  } while (!descriptor_.hold());
  // The new line ends one that a kill cut short. What was recalled must outlive its manifest.
  std::string lines = "\n";
  for (const auto& [path, record] : earlier_) lines += to_json_line(record, file_);
  append(lines);
  sync_folder_of(file_);
}

void Journal::add(const ClipRecord& record) { append(to_json_line(record, file_)); }

void Journal::append(std::string_view lines) {
  const std::lock_guard lock(mutex_);
  // If this is lost, the clip is only made once more than it had to be.
  [[maybe_unused]] const ssize_t written = write(descriptor_.number(), lines.data(), lines.size());
  fsync(descriptor_.number());
}

void Journal::close(const Manifest& manifest, bool manifest_written) {
  const Descriptor held = std::move(descriptor_);
  if (held.is_held_by_another()) return;  // The last run to end tidies up.
  std::error_code absent;
  if (!fs::is_regular_file(file_, absent)) return;
  std::map<fs::path, ClipRecord> records;
  learn(parse_json_lines(read_bytes(file_, kManifestMegabytes, "journal"), file_), records);
  if (manifest_written) {
    for (const ClipRecord& clip : manifest.clips) records.erase(in_real_folder(clip.path));
  }
  std::string lines;
  for (const auto& [path, record] : records) lines += to_json_line(record, file_);
  if (manifest_written && lines.empty()) {
    fs::remove(file_, absent);
  } else {
    write_file(file_, lines);
  }
}

}  // namespace letterstrings
