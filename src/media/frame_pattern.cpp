#include "media/frame_pattern.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace letterstrings {

std::optional<FramePattern> FramePattern::parse(const std::filesystem::path& path) {
  FramePattern pattern;
  pattern.folder_ = path.parent_path();
  const std::string name = path.filename().string();
  if (name.empty()) return pattern;
  for (std::size_t at = name.find('%'); at != std::string::npos; at = name.find('%', at + 1)) {
    const std::size_t end = name.find_first_not_of("0123456789", at + 1);
    if (end == std::string::npos || name[end] != 'd' || end - at > 3) continue;
    pattern.prefix_ = name.substr(0, at);
    pattern.digits_ = std::stoi("0" + name.substr(at + 1, end - at - 1));
    pattern.suffix_ = name.substr(end + 1);
    return pattern;
  }
  return std::nullopt;
}

std::filesystem::path FramePattern::file(int number) const {
  return folder_ / fmt::format("{}{:0{}}{}", prefix_, number, std::max(digits_, 1), suffix_);
}

std::optional<int> FramePattern::number_of(const std::string& file_name) const {
  if (file_name.size() <= prefix_.size() + suffix_.size()) return std::nullopt;
  int number = -1;
  std::from_chars(&file_name[prefix_.size()], &file_name[file_name.size() - suffix_.size()],
                  number);
  if (number < 0 || file(number).filename() != file_name) return std::nullopt;
  return number;
}

std::vector<int> FramePattern::existing() const {
  std::vector<int> numbers;
  std::error_code no_folder;
  for (const auto& entry : std::filesystem::directory_iterator(folder_ / ".", no_folder)) {
    if (const auto number = number_of(entry.path().filename().string())) numbers.push_back(*number);
  }
  std::sort(numbers.begin(), numbers.end());
  return numbers;
}

}  // namespace letterstrings
