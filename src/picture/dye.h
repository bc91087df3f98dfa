#pragma once

#include <functional>
#include <optional>
#include <span>
#include <unordered_map>

#include "base/color.h"
#include "picture/tones.h"
#include "raster/background.h"
#include "scene/scene.h"
#include "spec/spec.h"

namespace letterstrings {

/// Shifts a picture's lightness as far as a background requires. Hues stay, and so does the order
/// of tones, so neighbouring regions stay apart.
class ColorFit {
 public:
  /// Changes nothing.
  ColorFit() = default;
  /// Every tone will lie at least `gap` from the background, in Oklab's lightness.
  ColorFit(std::span<const Mark> cells, Color background, double gap);

  /// Widens the gap until this colour will have a contrast of 3:1 by luminance.
  void make_visible(Color color, Color background);

  /// Straight colours; alpha is kept.
  Color operator()(Color color);

 private:
  [[nodiscard]] double clearance_of(const Oklab& lab) const;
  [[nodiscard]] double least_clearance(const Oklab& lab) const;

  double background_lightness_ = 0;
  double direction_ = 0;  ///< 1 towards white, -1 towards black, 0 for neither.
  double gap_ = 0;
  double least_ = 0;  ///< The clearance of the tone that stands out least.
  std::unordered_map<int, LevelShift> shifts_;
};

/// One of the few colours that stand for a picture.
struct ChiefColor {
  Color color;
  double weight = 0;  ///< How much of the picture has it, in no unit.
};

/// How one figure takes its colours: from its picture, or from the ink.
class Dye {
 public:
  /// `strong` is the ink for what takes neither. All but that must outlive the dye.
  Dye(const FigureSpec& spec, const FigureColors& colors, const Scene& scene, const Figure& figure,
      Color strong);

  /// Sets the figure's entries of `inks`, which has one for each mark of the scene.
  void color_marks(std::vector<Color>& inks);
  /// The figure's artwork in the same colours.
  Image color_artwork();

  /// One of the two tones of that artwork, for a solid fill.
  Image tone_artwork(Tone tone);
  /// The picture's chief colours as words can take them, from left to right; none unless the
  /// picture is drawn in its own colours.
  std::vector<ChiefColor> main_colors();
  /// Whether the colours are bound to stand out from the background.
  [[nodiscard]] bool is_fitted() const { return from_picture_; }
  /// Fades the letters over the picture's tones that are nearest the background's, so that a logo
  /// keeps its inner details in any ink, and over its translucent parts.
  void shade(std::vector<Color>& inks) const;

 private:
  [[nodiscard]] Color plain_color(Vec2 point) const;
  [[nodiscard]] double strength_over(Color picture_color) const;
  Color thread_color(Color picture_color);
  Color cell_color(Color picture_color);
  [[nodiscard]] double letter_coverage() const;

  const FigureSpec* spec_;
  const FigureColors* colors_;
  const Scene* scene_;
  const Figure* figure_;
  std::span<const Mark> cells_;
  Color strong_;
  GradientMap gradient_;
  bool from_picture_ = false;
  /// On a light background, letters from a coloured logo's white details take its main colour.
  std::optional<Color> for_white_;
  ColorFit fit_;
  ColorFit thread_fit_;
  std::function<double(Color)> shading_;  ///< Null if the picture has one tone.
};

}  // namespace letterstrings
