#include "motion/cells.h"

#include "base/portable_math.h"
#include "base/timing.h"

namespace letterstrings {

void place_marks(const Scene& scene, Pose& pose) {
  pose.marks.clear();
  pose.marks.reserve(scene.marks.size());
  pose.shown.assign(scene.figures.size(), false);
  for (int i = 0; i < std::ssize(scene.marks); ++i) {
    const Mark& mark = scene.marks[i];
    const MarkState state = pose.state_of(i);
    const Vec2 attached = mark.node < 0 ? mark.home : pose.nodes[mark.node];
    pose.marks.push_back(state.attached() ? attached : state.position);
    if (!state.hidden() || state.wash > 0) pose.shown[mark.figure] = true;
  }
}

Vec2 stirred(const Scene& scene, const Mark& cell, double tick, std::optional<Vec2> pointer) {
  const Figure& figure = scene.figures[cell.figure];
  const CellMotion& motion = scene.cell_motion;
  const double angle = motion.wobble_frequency * to_seconds(tick) + cell.phase;
  Vec2 position =
      cell.home + Vec2{1, 0.6} * (motion.wobble.at(tick) / figure.density * portable::sin(angle));
  const Vec2 away = cell.home - pointer.value_or(cell.home);
  if (const double d = length(away); d > 0.01 && d < motion.push_radius) {
    position += away * (motion.push.at(tick) * (1 - d / motion.push_radius) / d);
  }
  return position;
}

void stir_cells(const Scene& scene, Pose& pose) {
  for (const Figure& figure : scene.figures) {
    for (const int i : figure.cells.each()) {
      if (pose.state_of(i).attached())
        pose.marks[i] = stirred(scene, scene.marks[i], pose.tick, pose.pointer);
    }
  }
}

}  // namespace letterstrings
