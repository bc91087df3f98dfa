#pragma once

#include <optional>
#include <vector>

#include "base/image.h"

/// The surround: what lies round the shape in a user's picture file.
namespace letterstrings {

/// The colours round the edge of the part that has at least half the alpha `most_opaque`.
std::vector<Color> edge_colors(const Image& image, int most_opaque);
/// Channel by channel. Needs at least one colour.
Color median_color(std::vector<Color> colors);

/// A gradient, as the picture's four edges show it.
class GradientSurround {
 public:
  /// None if anything with an outline reaches an edge.
  static std::optional<GradientSurround> of(const Image& image);

  [[nodiscard]] Color at(int x, int y) const;

 private:
  std::vector<Color> top_;
  std::vector<Color> bottom_;
  std::vector<Color> left_;
  std::vector<Color> right_;
};

/// The grey squares with which editors show transparency, saved into the picture.
class CheckerSurround {
 public:
  /// None unless squares run along the edges of the picture, or of what lies inside its margin.
  static std::optional<CheckerSurround> of(const Image& image);

  /// The grey that is nearest to a colour, from those of the squares and the blends between them.
  [[nodiscard]] Color nearest(Color color) const;

 private:
  static std::optional<CheckerSurround> round(const Image& image, const PixelBox& box);

  int dark_ = 0;
  int light_ = 0;
};

/// Whether a colour is plainly no grey.
bool is_tinted(Color color);

/// If the opaque part of `cut_out` is a sheet that the true shape lies on, such as a screenshot in
/// its border or a white box in a clear margin, the sheet without its rim, but with any coloured
/// bar along one side. A coloured or rounded tile is part of an icon, and no sheet.
std::optional<PixelBox> find_sheet(const Image& image, const Image& cut_out, const PixelBox& box);

/// Whether most of the outline of `cut_out` runs where the picture has no edge.
bool has_false_outline(const Image& image, const Image& cut_out);

// A photograph or a screenshot has no shape to cut out.
bool is_photograph(const Image& image, int most_opaque);
bool is_screenshot(const Image& image);

}  // namespace letterstrings
