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

void stir_cells(const Scene& scene, Pose& pose) {
  const CellMotion& motion = scene.cell_motion;
  const double angle = motion.wobble_frequency * to_seconds(pose.tick);
  for (const Figure& figure : scene.figures) {
    for (const int i : figure.cells.each()) {
      const Mark& cell = scene.marks[i];
      Vec2& position = pose.marks[i];
      position +=
          Vec2{1, 0.6} * (motion.wobble / figure.density * portable::sin(angle + cell.phase));
      const Vec2 away = cell.home - pose.pointer.value_or(cell.home);
      if (const double d = length(away); d > 0.01 && d < motion.push_radius) {
        position += away * (motion.push * (1 - d / motion.push_radius) / d);
      }
    }
  }
}

}  // namespace letterstrings
