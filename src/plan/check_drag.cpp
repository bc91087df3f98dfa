#include "plan/check_drag.h"

#include <set>

namespace letterstrings {
namespace {

class DragChecker {
 public:
  DragChecker(const Plan& plan, Diagnostics& diagnostics)
      : plan_(&plan), source_(plan.scene->timeline.source), diagnostics_(&diagnostics) {}

  void watch(const World& world, const Events& events) {
    for (const PointerAction& action : world.pointer.actions) {
      if (action.type == PointerAction::Type::kPress) press_line_ = action.line;
    }
    if (const std::optional<Vec2> pointer = world.pointer.position) {
      way_.include(*pointer);
      seen_ = seen_ || in_picture(*pointer, world.tick);
    }
    if (events.miss) warn_of(*events.miss);
    const std::optional<NodeId> held = world.solver.held();
    if (!held || strayed_) return;
    const Vec2 at = world.solver.positions()[plan_->scene->rig.index(*held)];
    strayed_ = !in_picture(at, world.tick);
    if (!strayed_) return;
    diagnostics_->warn(
        {source_, press_line_},
        "at {:.2f} s the held node is outside the picture, at ({:.0f}, {:.0f}); move "
        "less far, or widen --view",
        to_seconds(world.tick), at.x, at.y);
  }

  void finish() const {
    if (way_.empty() || seen_) return;
    const Camera camera = plan_->view.camera.at(0);
    const Vec2 first = camera.to_stage({0, 0});
    const Vec2 last = camera.to_stage({double(plan_->size.width), double(plan_->size.height)});
    diagnostics_->note(
        {source_},
        "the pointer stays near ({:.0f}, {:.0f}), outside the picture, which shows x {:.0f} to "
        "{:.0f} and y {:.0f} to {:.0f}; if those are screen pixels, convert them to stage units "
        "(\"still --guides\" draws these)",
        way_.centre().x, way_.centre().y, first.x, last.x, first.y, last.y);
  }

 private:
  [[nodiscard]] bool in_picture(Vec2 point, int tick) const {
    return picture_rect(plan_->size).contains(plan_->view.camera.at(tick).to_pixels(point));
  }

  void warn_of(const Miss& miss) {
    const int thread = plan_->scene->thread_number(miss.nearest);
    if (miss.named)
      refuse({source_, miss.line}, "that part of thread {} is gone by then, and cannot be grabbed",
             thread);
    constexpr std::size_t kMostMisses = 10;
    if (missed_lines_.size() == kMostMisses || !missed_lines_.insert(miss.line).second) return;
    if (!miss.nearest_position)
      return diagnostics_->warn({source_, miss.line},
                                "the press takes nothing, since no thread is left");
    const Rig& rig = plan_->scene->rig;
    diagnostics_->warn({source_, miss.line},
                       "the press at ({:.0f}, {:.0f}) takes nothing; the nearest is thread {} node "
                       "{} at ({:.0f}, {:.0f}){}",
                       miss.pointer.x, miss.pointer.y, thread, miss.nearest.node,
                       miss.nearest_position->x, miss.nearest_position->y,
                       rig.pinned(rig.index(miss.nearest)) ? ", which is pinned"
                                                           : "; a script's \"grab\" never misses");
  }

  const Plan* plan_;
  std::string source_;
  Diagnostics* diagnostics_;
  std::set<int> missed_lines_;
  int press_line_ = 0;
  Rect way_;
  bool seen_ = false;
  bool strayed_ = false;
};

}  // namespace

void check_drag(const Plan& plan, Diagnostics& diagnostics) {
  DragChecker checker(plan, diagnostics);
  for_each_tick(*plan.scene, plan.opening, std::min(plan.ticks, plan.scene->timeline.end + 1),
                [&](const World& world, const Events& events) { checker.watch(world, events); });
  checker.finish();
}

}  // namespace letterstrings
