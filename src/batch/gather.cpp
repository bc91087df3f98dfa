#include "batch/gather.h"

#include "base/strings.h"
#include "render/destination.h"

namespace letterstrings {

Manifest gather(const std::vector<std::filesystem::path>& files, const Reports& reports,
                Diagnostics& diagnostics) {
  Manifest all;
  std::map<int, ClipRecord> clips;
  ProtectedFiles inputs;
  for (const std::filesystem::path& file : files) {
    Manifest part = read_manifest(file);
    inputs.add(file);
    if (&file == &files.front()) {
      all = {.program = part.program, .batch = part.batch, .total = part.total};
    } else if (part.batch != all.batch) {
      refuse({file.string()},
             "this is from another batch than {}: the version, settings, seeds, labels, names or "
             "input files differ",
             files.front().string());
    }
    all.inputs.merge(part.inputs);
    for (ClipRecord& clip : part.clips) {
      inputs.add(clip.path);
      if (clip.poster) inputs.add(clip.poster->path);
      // The same clip may come twice, from a shard that was run again.
      const auto [kept, fresh] = clips.try_emplace(clip.index, clip);
      // Manifests of release 1.0.0 leave labels out of the batch's hash.
      if (!fresh && kept->second.cells != clip.cells) {
        refuse({file.string()},
               "this is from another batch: row {} has other cells; gather each batch by itself",
               clip.row);
      }
      if (!fresh && !kept->second.error.empty()) kept->second = std::move(clip);
    }
  }
  for (auto& [index, clip] : clips) all.clips.push_back(std::move(clip));
  for (const auto& [file, sha256] : all.inputs) inputs.add(file);
  for (const std::filesystem::path& file : reports.files(all.clips.size())) {
    inputs.refuse_overwriting(file);
    inputs.add(file);
  }
  if (const auto missing = all.total - std::ssize(all.clips); missing > 0) {
    diagnostics.warn({}, "{} of the batch's {} are in none of these manifests; is a shard missing?",
                     missing, counted(all.total, "clip"));
  }
  return all;
}

}  // namespace letterstrings
