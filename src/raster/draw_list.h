#pragma once

#include <cstdint>
#include <variant>
#include <vector>

#include "base/color.h"
#include "base/geometry.h"

namespace letterstrings {

/// Positions are rounded to this many steps a pixel, and turns so that a glyph's farthest point
/// moves in like steps. So nothing slow is drawn more than 1/8 pixel from its true place on either
/// axis.
inline constexpr int kSubpixels = 8;

inline Vec2 quantised(Vec2 pixels) {
  return {std::floor(pixels.x * kSubpixels + 0.5) / kSubpixels,
          std::floor(pixels.y * kSubpixels + 0.5) / kSubpixels};
}

/// Made by GlyphSet::place.
struct GlyphItem {
  std::int32_t glyph = 0;
  std::int32_t x = 0;  ///< In sub-pixel steps.
  std::int32_t y = 0;
  std::int16_t right_x = 1;  ///< The glyph's own rightward direction, at any length.
  std::int16_t right_y = 0;
  Color color;
  float scale = 1;

  friend bool operator==(const GlyphItem&, const GlyphItem&) = default;
};

/// A disc, or a ring if it has a hole. In pixels.
struct DiscItem {
  Vec2 centre;
  double radius = 0;
  double hole = 0;
  Color color;

  friend bool operator==(const DiscItem&, const DiscItem&) = default;
};

/// A line through points, with round ends and joints, evenly translucent. In pixels.
struct StrokeItem {
  std::vector<Vec2> points;
  double width = 0;
  Color color;
  double glow_sigma = 0;  ///< A blurred copy lies beneath, unless this is 0.
  Color glow_color{};

  friend bool operator==(const StrokeItem&, const StrokeItem&) = default;
};

/// A picture of the glyph set, and the rectangle that it fills. In pixels.
struct PlacedPicture {
  int picture = 0;
  float left = 0;
  float top = 0;
  float width = 0;
  float height = 0;

  friend bool operator==(const PlacedPicture&, const PlacedPicture&) = default;
};

/// The part of a picture that falls in a box.
struct PatchItem {
  PlacedPicture placed;
  PixelBox box;
  std::uint8_t opacity = 0;

  friend bool operator==(const PatchItem&, const PatchItem&) = default;
};

/// A mix of the backdrop's paints. It covers all, so it comes first; without it, the first shows.
struct GroundItem {
  static constexpr int kWhole = 1 << 16;
  std::vector<int> shares;  ///< For each paint; they add up to `kWhole`.

  friend bool operator==(const GroundItem&, const GroundItem&) = default;
};

using DrawItem = std::variant<GlyphItem, DiscItem, StrokeItem, PatchItem, GroundItem>;

/// Back to front. Redrawing is cheapest when an item keeps its index from frame to frame.
using DrawList = std::vector<DrawItem>;

}  // namespace letterstrings
