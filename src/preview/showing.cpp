#include "preview/showing.h"

#include "render/still.h"

namespace letterstrings::preview {

Screen::Screen(std::shared_ptr<const Plan> plan)
    : plan_(std::move(plan)),
      background_(plan_->background()),
      canvas_(background_, plan_->view.atlas),
      encoder_(plan_->size, plan_->has_alpha()) {}

Snapshot Screen::draw(const Pose& pose) {
  plan_->paint(pose, list_);
  return {encoder_.encode(canvas_.draw(list_)), plan_->view.camera.at(pose.tick)};
}

Snapshot Screen::draw_with_guides(const Pose& pose, std::span<const PointerInput> way) {
  return {guided_png(*plan_, background_, pose, way), plan_->view.camera.at(pose.tick)};
}

Showing::Showing(std::shared_ptr<const Plan> plan, std::vector<ListedCue> cues)
    : plan_(std::move(plan)),
      cues_(std::move(cues)),
      seeker_(*plan_->scene, plan_->opening, plan_->ticks),
      screen_(plan_) {}

Snapshot Showing::snapshot(double seconds, bool guides) {
  const int frame = std::min(plan_->rate.frames(seconds), plan_->frames - 1);
  const std::lock_guard lock(mutex_);
  const Pose pose = seeker_.at(plan_->tick_of(frame));
  if (!guides) return screen_.draw(pose);
  if (!way_) way_ = pointer_way(*plan_);
  return screen_.draw_with_guides(pose, *way_);
}

std::optional<SoundSpec> Showing::sound() {
  std::call_once(sound_made_, [&] { sound_ = plan_->sound(); });
  return sound_;
}

}  // namespace letterstrings::preview
