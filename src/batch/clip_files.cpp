#include "batch/clip_files.h"

#include <set>

#include "io/files.h"
#include "io/output_file.h"
#include "media/sha256.h"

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

}  // namespace letterstrings
