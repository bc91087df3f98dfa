#include "motion/automatic_drag.h"

#include "base/timing.h"
#include "motion/world.h"
#include "script/named_nodes.h"
#include "script/schedule.h"

namespace letterstrings {
namespace {

/// Leaves `world` as it is unless the gesture is accepted.
bool try_out(const Scene& scene, World& world, std::vector<Command> gesture, Trial trial) {
  // In a huge scene, trials would take longer than a pointer near the edge is worth.
  constexpr double kMostWorkPerTick = 2e5;
  if (work_per_tick(scene.rig, scene.physics) > kMostWorkPerTick) return true;
  if (const std::optional<Vec2> pointer = world.pointer.position)
    gesture.insert(gesture.begin(), {.type = Command::Type::kMoveTo, .points = {*pointer}});
  const DragPath path = with_nodes(schedule(std::move(gesture), "the automatic drag"), scene.rig,
                                   scene.threads_by_figure());
  World tried = world;
  play(scene, tried, path);
  while (tried.tick < world.tick + to_ticks(path.seconds)) {
    step(scene, tried);
    const std::optional<Vec2> pointer = tried.pointer.position;
    if (trial == Trial::kJudge && pointer &&
        !scene.figures.front().targets.bounds.contains(*pointer))
      return false;
  }
  world = std::move(tried);
  world.player = DragPlayer(scene.path);  // The gesture's own path ends here.
  return true;
}

}  // namespace

std::vector<Command> automatic_gestures(const Scene& scene, GestureRequest request) {
  World world(scene);
  request.try_out = [&](const std::vector<Command>& gesture, Trial trial) {
    return try_out(scene, world, gesture, trial);
  };
  return improvise(scene.figures.front().targets, request);
}

}  // namespace letterstrings
