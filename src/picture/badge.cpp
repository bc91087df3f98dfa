#include "picture/badge.h"

#include <algorithm>

#include "picture/camera.h"
#include "picture/tones.h"

namespace letterstrings {
namespace {

bool is_on_top(Corner corner) { return corner == Corner::kTopLeft || corner == Corner::kTopRight; }

/// The most pixels that a badge is tall.
double badge_height(Size size) { return 0.062 * std::sqrt(double(size.width) * size.height); }

/// A badge needs a margin even where the scene has none.
Rect badge_area(Size size, CameraSpec camera) {
  camera.margin = std::max(camera.margin, CameraSpec().margin);
  return safe_rect(size, camera);
}

}  // namespace

CameraSpec clear_of_badge(CameraSpec camera, const BadgeSpec& badge, Size size) {
  constexpr double kBandHeights = 1.25;
  constexpr double kMostBand = 0.25;  // As a share of the safe area's height.
  if (badge.file.empty()) return camera;
  const Rect area = badge_area(size, camera);
  const double band = std::min(kBandHeights * badge_height(size), kMostBand * area.height());
  if (is_on_top(badge.corner)) {
    camera.safe_area.top = (area.top + band) / size.height;
  } else {
    camera.safe_area.bottom = 1 - (area.bottom - band) / size.height;
  }
  return camera;
}

PatchItem place_badge(const Artwork& artwork, const Spec& spec, Size size, Color background,
                      Atlas& atlas) {
  constexpr double kMostWidths = 3;  // In heights. A wordmark would otherwise outweigh the clip.
  const Rect area = badge_area(size, spec.camera);
  const double height = std::min(badge_height(size), 0.2 * area.height());
  const Size pixels =
      fitted(artwork.pixels.size(),
             {round_to_int(std::min(kMostWidths * height, area.width())), round_to_int(height)});
  Image colored = artwork.pixels;
  if (!artwork.whole) lift_vanishing_parts(colored, background);
  const Corner corner = spec.badge.corner;
  const bool on_left = corner == Corner::kTopLeft || corner == Corner::kBottomLeft;
  const int left = round_to_int(on_left ? area.left : area.right - pixels.width);
  const int top = round_to_int(is_on_top(corner) ? area.top : area.bottom - pixels.height);
  return {{atlas.add_picture(resampled(colored, colored.box(), pixels)), float(left), float(top),
           float(pixels.width), float(pixels.height)},
          {left, top, left + pixels.width, top + pixels.height},
          255};
}

}  // namespace letterstrings
