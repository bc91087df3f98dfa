#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "base/geometry.h"
#include "base/image.h"

namespace letterstrings {

/// The same area, by the non-zero rule, as polygons that only touch. A rasteriser that sums areas
/// would count an edge twice where two contours share it. None if nothing overlaps, or if there are
/// more edges than any letter has.
std::optional<Polygons> without_overlaps(const Polygons& polygons);

/// The area that polygons fill, if their holes wind the other way.
double area_of(const Polygons& polygons);

/// Closed contours of lines and curves, filled by the non-zero rule.
class Outline {
 public:
  void move_to(Vec2 point) { contours_.push_back({point}); }
  void line_to(Vec2 point) { curve_to(pen(), point, point); }
  void quadratic_to(Vec2 control, Vec2 point) {
    curve_to(mix(pen(), control, 2.0 / 3), mix(point, control, 2.0 / 3), point);
  }
  void curve_to(Vec2 first, Vec2 second, Vec2 point);
  void append(const Outline& other);
  /// If its contours overlap, as a variable font's do, `flattened` will merge them from now on.
  void look_for_overlaps();

  /// Each point scaled along the two axes, and then moved.
  [[nodiscard]] Outline placed(Vec2 scale, Vec2 offset) const;
  /// Polygons that stray at most `tolerance` from the curves.
  [[nodiscard]] Polygons flattened(double tolerance) const;
  /// Holds the control points too.
  [[nodiscard]] Rect bounds() const;
  [[nodiscard]] bool empty() const { return contours_.empty(); }

 private:
  [[nodiscard]] Vec2 pen() const { return contours_.empty() ? Vec2{} : contours_.back().back(); }

  /// A start, then two controls and an end for each cubic.
  std::vector<std::vector<Vec2>> contours_;
  bool overlaps_ = false;
};

/// A box with round corners. The radius is cut to half of the shorter side.
Outline rounded_box(const Rect& box, double radius);

/// What a glyph looks like: an outline to fill with ink, or a picture in colours of its own.
struct GlyphShape {
  Outline outline;  ///< For a picture, the rectangle that it fills.
  std::shared_ptr<const Image> picture;
  /// The same for all copies of one glyph of a font, however they are placed; else null.
  const void* identity = nullptr;
  int cluster = 0;  ///< Where its characters start in the text that was shaped.

  [[nodiscard]] GlyphShape placed(Vec2 scale, Vec2 offset) const {
    return {outline.placed(scale, offset), picture, identity, cluster};
  }
  [[nodiscard]] Rect bounds() const { return outline.bounds(); }
};

}  // namespace letterstrings
