#include "picture/camera.h"

#include "base/limits.h"

namespace letterstrings {

Camera mix(const Camera& from, const Camera& to, double t) {
  t = safe_overshoot(1 / from.scale, 1 / to.scale, t);
  const double scale = 1 / mix(1 / from.scale, 1 / to.scale, t);
  return {scale, mix(from.to_stage({}), to.to_stage({}), t) * -scale};
}

void check_magnification(const Camera& camera, const Spec& spec) {
  if (camera.scale > limits::kPixelsPerUnit) {
    refuse(spec.places.of("camera.view"),
           "the view magnifies {:.0f} times; the limit is {} pixels to a stage unit, so widen it",
           camera.scale, limits::kPixelsPerUnit);
  }
}

Camera contain(const Rect& extent, const Rect& room) {
  const double scale = std::min(room.width() / extent.width(), room.height() / extent.height());
  return {scale, room.centre() - extent.centre() * scale};
}

Camera contain_above(const Rect& extent, const Rect& subject, const Rect& room, double limit) {
  const double scale =
      std::min(contain(extent, room).scale, (limit - room.top) / (subject.bottom - extent.top));
  Camera camera{scale, room.centre() - extent.centre() * scale};
  camera.origin.y = std::min(camera.origin.y, limit - subject.bottom * scale);
  return camera;
}

}  // namespace letterstrings
