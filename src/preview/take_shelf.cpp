#include "preview/take_shelf.h"

#include <algorithm>

#include "io/output_file.h"

namespace letterstrings::preview {

namespace fs = std::filesystem;

int TakeShelf::add(std::shared_ptr<Take> take) {
  constexpr std::size_t kMostTakes = 8;
  const std::lock_guard lock(mutex_);
  if (takes_.size() == kMostTakes) takes_.erase(takes_.begin());
  return takes_.emplace_back(++count_, std::move(take)).first;
}

std::shared_ptr<Take> TakeShelf::find(int number) {
  const std::lock_guard lock(mutex_);
  const auto found =
      std::ranges::find_if(takes_, [&](const auto& entry) { return entry.first == number; });
  if (found == takes_.end())
    refuse({}, "this take has made way for those of other tabs; record it again");
  std::rotate(found, found + 1, takes_.end());
  return takes_.back().second;
}

std::optional<fs::path> TakeShelf::save(const Take& take, Clash clash) {
  const std::string text =
      take.recording(lower_case(file_.string()).ends_with(".tsv") ? '\t' : ',');
  const std::lock_guard lock(mutex_);
  fs::path file = file_;
  std::error_code reported_on_writing;
  for (int copy = 2; clash != Clash::kReplace && fs::exists(file, reported_on_writing); ++copy) {
    if (clash == Clash::kAsk) return std::nullopt;
    file.replace_filename(
        fmt::format("{}-{}{}", file_.stem().string(), copy, file_.extension().string()));
  }
  write_file(file, text);
  return file;
}

}  // namespace letterstrings::preview
