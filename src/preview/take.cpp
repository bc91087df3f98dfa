#include "preview/take.h"

#include <algorithm>

#include "io/output_file.h"
#include "render/trace.h"
#include "script/recording.h"

namespace letterstrings::preview {

Take::Take(std::shared_ptr<const Plan> plan, int version)
    : plan_(std::move(plan)),
      version_(version),
      samples_(std::make_shared<std::vector<Sample>>(1, sample_for(0, std::nullopt, false))),
      timeline_{.pointer = {{PointerMove::Replay{samples_}, {0, to_ticks(kMostSeconds)}}},
                .pointer_end = to_ticks(kMostSeconds)},
      world_(plan_->opening.world),
      screen_(plan_) {
  play(*plan_->scene, world_, timeline_);
}

Shot Take::advance(int from, std::span<const Touch> touches) {
  const std::lock_guard lock(mutex_);
  if (from != world_.tick + 1)
    refuse({}, "the take goes on at tick {}, not {}", world_.tick + 1, from);
  if (world_.tick + std::ssize(touches) > to_ticks(kMostSeconds))
    refuse({}, "the take is over the limit of {} s", kMostSeconds);
  for (const Touch& touch : touches) {
    samples_->push_back(sample_for(world_.tick + 1, touch.position, touch.down));
    step(*plan_->scene, world_);
    samples_->back().held = world_.solver.held();
  }
  return screen_.draw(live_pose(*plan_->scene, world_));
}

std::string Take::recording(char separator) const {
  const std::lock_guard lock(mutex_);
  return recording_text(*samples_, version_, plan_->scene->physics.substeps, separator);
}

std::string Take::trace() const {
  const std::lock_guard lock(mutex_);
  return trace_line(*plan_->scene, live_pose(*plan_->scene, world_));
}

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
