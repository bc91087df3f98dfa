#include "motion/cells.h"

#include "base/portable_math.h"
#include "base/timing.h"

namespace letterstrings {

void put_cells_at_home(const Scene& scene, Pose& pose) {
  pose.cells.clear();
  pose.cells.reserve(scene.cells.size());
  for (const Cell& cell : scene.cells) pose.cells.push_back(cell.home);
}

void move_cells(const Scene& scene, Pose& pose) {
  put_cells_at_home(scene, pose);
  const CellMotion& motion = scene.cell_motion;
  const double angle = motion.wobble_frequency * to_seconds(pose.tick);
  for (std::size_t i = 0; i < scene.cells.size(); ++i) {
    const Cell& cell = scene.cells[i];
    Vec2& position = pose.cells[i];
    position += Vec2{1, 0.6} * (motion.wobble / scene.density * portable::sin(angle + cell.phase));
    const Vec2 away = cell.home - pose.pointer.value_or(cell.home);
    if (const double d = length(away); d > 0.01 && d < motion.push_radius) {
      position += away * (motion.push * (1 - d / motion.push_radius) / d);
    }
  }
}

}  // namespace letterstrings
