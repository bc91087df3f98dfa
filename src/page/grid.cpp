#include "page/grid.h"

namespace letterstrings {

Rect safe_rect(Size size, const CameraSpec& camera) {
  const double margin = camera.margin * std::min(size.width, size.height);
  const auto inset = [&](double unsafe, double opposite, int side) {
    // Where the unsafe edges leave little, the margin must not take all of it.
    constexpr double kMostShare = 0.6;
    const double most = unsafe + kMostShare * (1 - unsafe - opposite);
    return std::max(unsafe * side, std::min(margin, most * side));
  };
  const auto [top, right, bottom, left] = camera.safe_area;
  return {inset(left, right, size.width), inset(top, bottom, size.height),
          size.width - inset(right, left, size.width),
          size.height - inset(bottom, top, size.height)};
}

Rect hanging_rect(Size size, CameraSpec camera) {
  // An unsafe bottom that is deeper than an app's controls is meant to stay wholly clear.
  constexpr double kMostUnderControls = 0.45;
  if (camera.safe_area.bottom <= kMostUnderControls) camera.safe_area.bottom *= 0.3;
  return safe_rect(size, camera);
}

PageGrid::PageGrid(Size picture, CameraSpec camera) {
  constexpr double kLongerSide = 1024;
  constexpr double kGenerousMargin = 0.085;
  constexpr double kMostStripHeight = 0.36;  // As a share of the picture's.
  const double longer = std::max(picture.width, picture.height);
  size = {std::max(1, round_to_int(kLongerSide * (picture.width / longer))),
          std::max(1, round_to_int(kLongerSide * (picture.height / longer)))};
  // Sizes follow the shorter side. They gain from the longer one too, but less in a wide picture,
  // which is seen on a larger screen.
  const double proportion = std::sqrt(double(size.height) / size.width);
  unit =
      proportion > 1 ? size.width * std::min(proportion, 1.3) : size.height / std::sqrt(proportion);
  is_strip = 1 - camera.safe_area.top - camera.safe_area.bottom <= kMostStripHeight;
  // Words need a margin even where the scene has none.
  camera.margin = std::max(camera.margin, CameraSpec().margin);
  safe = safe_rect(size, camera);
  lowest = is_strip ? safe.bottom : hanging_rect(size, camera).bottom;
  // These margins follow each side's own length. A page with little room has none to spare.
  const auto widen = [&](double& first, double& second, double margin) {
    constexpr double kLeastRoom = 0.3;
    if (1 - std::max(first, margin) - std::max(second, margin) < kLeastRoom) return;
    first = std::max(first, margin);
    second = std::max(second, margin);
  };
  Insets& edges = camera.safe_area;
  widen(edges.left, edges.right,
        is_strip && size.width >= size.height ? CameraSpec().margin : kGenerousMargin);
  if (!is_strip) widen(edges.top, edges.bottom, kGenerousMargin);
  area = safe_rect(size, camera);
}

}  // namespace letterstrings
