#include "preview/take.h"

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
  }
  return screen_.draw(live_pose(*plan_->scene, world_));
}

std::string Take::recording(char separator) const {
  const std::lock_guard lock(mutex_);
  return recording_text(*samples_, version_, separator);
}

std::string Take::trace() const {
  const std::lock_guard lock(mutex_);
  return trace_line(*plan_->scene, live_pose(*plan_->scene, world_));
}

}  // namespace letterstrings::preview
