#include "layout/room.h"

#include <numeric>

namespace letterstrings {

double best_shape_aspect(double room) { return std::max(1.0, 1.6 * room); }

Arrangement arrange(const Rect& shape, double room) {
  const double width = shape.width();
  const double height = shape.height();
  // Long enough to swing, though a wide picture has less to spare; and never the larger part.
  const double least = mix(0.62, 0.46, smoothstep(room - 1)) * height;
  const double most = 1.05 * std::max(width, height);
  const double drop = std::max(std::min(width / room - height, most), least);
  const double room_height = std::max(height + drop, width / room);
  return {drop, room_height * std::sqrt(room)};
}

}  // namespace letterstrings
