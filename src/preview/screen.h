#pragma once

#include <memory>
#include <span>

#include "media/png.h"
#include "plan/plan.h"
#include "raster/canvas.h"

namespace letterstrings::preview {

/// A frame for the page.
struct Shot {
  std::string png;
  Camera camera;
};

/// Draws the poses of one plan, redrawing only what has changed.
class Screen {
 public:
  explicit Screen(std::shared_ptr<const Plan> plan);
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;
  ~Screen() = default;

  Shot draw(const Pose& pose);
  Shot draw_with_guides(const Pose& pose, std::span<const PointerInput> way);

 private:
  std::shared_ptr<const Plan> plan_;
  Backdrop backdrop_;
  Canvas canvas_;
  PngEncoder encoder_;
  DrawList list_;
};

}  // namespace letterstrings::preview
