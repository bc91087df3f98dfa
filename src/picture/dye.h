#pragma once

#include <functional>

#include "picture/color_fit.h"
#include "raster/backdrop.h"
#include "scene/scene.h"
#include "spec/spec.h"

namespace letterstrings {

/// What an ink's gradient spans.
Rect ink_area(const FigureSpec& spec, const Scene& scene, const Figure& figure);

/// How one figure takes its colours: from its picture, or from the ink.
class Dye {
 public:
  Dye(const FigureSpec& spec, const FigureColors& colors, const Scene& scene, const Figure& figure,
      Color strong);

  /// Sets the figure's entries of `inks`, which has one for each mark of the scene.
  void color_marks(std::vector<Color>& inks);
  /// The figure's artwork in the same colours.
  Image color_artwork();
  /// The picture's chief colours; none unless it is drawn in its own.
  std::vector<Color> main_colors();
  /// Whether the colours are bound to stand out from the background.
  [[nodiscard]] bool is_fitted() const { return fitted_; }
  /// Fades the letters over the picture's tones that are nearest the background's, so that a logo
  /// keeps its inner details in any ink, and over its translucent parts.
  void shade(std::vector<Color>& inks) const;

 private:
  [[nodiscard]] Color plain_color(Vec2 point) const;
  [[nodiscard]] double strength_over(Color picture_color) const;
  Color thread_color(Color picture_color);

  const FigureSpec* spec_;
  const FigureColors* colors_;
  const Scene* scene_;
  const Figure* figure_;
  std::span<const Mark> cells_;
  Color strong_;
  GradientMap gradient_;
  bool from_picture_ = false;
  bool fitted_ = false;
  ColorFit fit_;
  ColorFit thread_fit_;
  std::function<double(Color)> shading_;  ///< Null if the picture has one tone.
};

}  // namespace letterstrings
