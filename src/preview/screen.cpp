#include "preview/screen.h"

#include "render/still.h"

namespace letterstrings::preview {

Screen::Screen(std::shared_ptr<const Plan> plan)
    : plan_(std::move(plan)),
      backdrop_(plan_->view.backgrounds(), plan_->size),
      canvas_(backdrop_, plan_->view.glyphs),
      encoder_(plan_->size, plan_->has_alpha()) {}

Shot Screen::draw(const Pose& pose) {
  plan_->paint(pose, list_);
  return {encoder_.encode(canvas_.draw(list_)), plan_->view.camera.at(pose.tick)};
}

Shot Screen::draw_with_guides(const Pose& pose, std::span<const PointerInput> way) {
  return {guided_png(*plan_, backdrop_, pose, way), plan_->view.camera.at(pose.tick)};
}

}  // namespace letterstrings::preview
