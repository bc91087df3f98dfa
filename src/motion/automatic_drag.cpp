#include "motion/automatic_drag.h"

#include "drag/drag_path.h"
#include "physics/simulation.h"

namespace letterstrings {
namespace {

/// Tries gestures out on a copy of the scene, since a grab follows its node wherever that has
/// swung.
class StandIn {
 public:
  explicit StandIn(const Layout& layout)
      : layout_(&layout), simulation_(layout.rig, layout.physics) {}

  bool try_out(const std::string& lines, bool regardless) {
    // In a huge scene, trials would take longer than a pointer near the edge is worth.
    constexpr double kMostWorkPerTick = 2e5;
    if (work_per_tick(layout_->rig, layout_->physics) > kMostWorkPerTick) return true;
    const std::string entry =
        pointer_ ? fmt::format("move to {} {} in 0s\n", pointer_->x, pointer_->y) : "";
    Diagnostics none;
    const auto path = read_drag_path(entry + lines, "a gesture",
                                     {layout_->rig.threads, layout_->rig.pinned}, none);
    const auto player = path->play();
    StandIn trial = *this;
    player->at(0, simulation_.positions());
    for (int tick = 1; tick <= to_ticks(path->facts().seconds); ++tick) {
      const PointerInput input = player->at(tick, trial.simulation_.positions());
      trial.simulation_.advance(++trial.tick_, input);
      trial.pointer_ = input.position;
      if (!regardless && input.position && !layout_->targets.bounds.contains(*input.position))
        return false;
    }
    *this = std::move(trial);
    return true;
  }

 private:
  const Layout* layout_;
  Simulation simulation_;
  std::optional<Vec2> pointer_;
  int tick_ = 0;
};

}  // namespace

std::string automatic_script(const Settings& settings, const Layout& layout, double seconds) {
  const bool falls_first =
      settings.pose == StartPose::kBuilt && !settings.loop && !layout.rig.woven;
  StandIn stand_in(layout);
  return improvise(layout.targets, {.seed = settings.seed,
                                    .seconds = seconds,
                                    .opening = falls_first ? 1.1 : 0.3,
                                    .closing = settings.loop ? 1.4 : 0.9,
                                    .try_out = [&](const std::string& lines, bool regardless) {
                                      return stand_in.try_out(lines, regardless);
                                    }});
}

}  // namespace letterstrings
