#include "motion/cells.h"

#include "base/portable_math.h"
#include "base/timing.h"

namespace letterstrings {

void place_marks(const Scene& scene, Pose& pose) {
  pose.marks.clear();
  pose.marks.reserve(scene.marks.size());
  for (const Mark& mark : scene.marks)
    pose.marks.push_back(mark.node < 0 ? mark.home : pose.nodes[mark.node]);
}

Vec2 stirred(const Scene& scene, const Figure& figure, const Mark& cell, double tick,
             std::optional<Vec2> pointer) {
  const CellMotion& motion = scene.cell_motion;
  const double angle = motion.wobble_frequency * to_seconds(tick) + cell.phase;
  Vec2 position =
      cell.home + Vec2{1, 0.6} * (motion.wobble / figure.density * portable::sin(angle));
  const Vec2 away = cell.home - pointer.value_or(cell.home);
  if (const double d = length(away); d > 0.01 && d < motion.push_radius) {
    position += away * (motion.push * (1 - d / motion.push_radius) / d);
  }
  return position;
}

void stir_cells(const Scene& scene, Pose& pose) {
  for (const Figure& figure : scene.figures) {
    for (const int i : figure.cells.each())
      pose.marks[i] = stirred(scene, figure, scene.marks[i], pose.tick, pose.pointer);
  }
}

}  // namespace letterstrings
