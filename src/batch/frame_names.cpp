#include "batch/frame_names.h"

#include "io/files.h"

namespace letterstrings {
namespace {

constexpr char kNumber = '\0';  // No name has one.

/// The path with each stretch of digits in its name in turn taken for the frame's number.
std::vector<std::string> readings_of(const std::filesystem::path& file) {
  const std::string path = file.string();
  std::vector<std::string> readings;
  for (std::size_t from = path.rfind('/') + 1; from < path.size(); ++from) {
    const std::size_t end = std::min(path.find_first_not_of("0123456789", from), path.size());
    for (std::size_t to = from + 1; to <= end; ++to)
      readings.push_back(path.substr(0, from) + kNumber + path.substr(to));
  }
  return readings;
}

}  // namespace

void refuse_shared_frames(const std::map<int, std::filesystem::path>& sequences,
                          const ClipList& clip_list, Assets& assets) {
  std::multimap<std::string, std::pair<int, FramePattern>> patterns;
  for (const auto& [clip, path] : sequences) {
    if (const auto pattern = FramePattern::parse(in_real_folder(path)))
      patterns.emplace(pattern->around(kNumber), std::pair(clip, *pattern));
  }
  // Only clips whose names could meet are laid out to count their frames.
  std::map<int, int> frames;
  const auto has_frame = [&](int clip, int number) {
    if (!frames.contains(clip)) {
      Entry entry = clip_list.entry(clip);
      frames[clip] = make_plan(entry.brief, clip_list.purpose(), assets, entry.diagnostics).frames;
    }
    return number < frames[clip];
  };
  for (const auto& [key, sequence] : patterns) {
    const auto& [clip, pattern] = sequence;
    // Where one name extends another by digits, they first meet at the least number of some length.
    for (const int number : {0, 1, 10, 100, 1000, 10'000, 100'000}) {
      const std::filesystem::path file = pattern.file(number);
      for (const std::string& reading : readings_of(file)) {
        for (auto [at, end] = patterns.equal_range(reading); at != end; ++at) {
          const auto& [other, other_pattern] = at->second;
          const std::optional<int> other_number = other_pattern.number_of(file.filename().string());
          if (other != clip && other_number && has_frame(other, *other_number) &&
              has_frame(clip, number)) {
            refuse({"--output"},
                   "the frames of {} and {} could collide, as both write {}; put a - between the "
                   "frame's number and a placeholder",
                   sequences.at(clip).string(), sequences.at(other).string(),
                   file.filename().string());
          }
        }
      }
    }
  }
}

}  // namespace letterstrings
