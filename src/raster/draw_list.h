#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <variant>
#include <vector>

#include "base/color.h"
#include "base/geometry.h"
#include "base/image.h"
#include "base/outline.h"
#include "base/shared_cache.h"

namespace letterstrings {

/// Positions are rounded to this many steps a pixel, and turns so that a glyph's farthest point
/// moves in like steps. So nothing slow is drawn more than 1/8 pixel from its true place on either
/// axis.
inline constexpr int kSubpixels = 8;

/// Reaches well outside any picture. A point that is clamped to it fits an int, even in sub-pixel
/// steps.
inline constexpr Rect kDrawableArea{-1e6, -1e6, 1e6, 1e6};

inline Vec2 quantised(Vec2 pixels) {
  return {std::floor(pixels.x * kSubpixels + 0.5) / kSubpixels,
          std::floor(pixels.y * kSubpixels + 0.5) / kSubpixels};
}

/// Made by Atlas::place.
struct GlyphItem {
  std::int32_t glyph = 0;
  std::int32_t x = 0;  ///< In sub-pixel steps.
  std::int32_t y = 0;
  std::int16_t right_x = 1;  ///< The glyph's own rightward direction, at any length.
  std::int16_t right_y = 0;
  Color color;
  float scale = 1;
  /// The pixels over which its motion smears it. A colour glyph stays sharp.
  std::int8_t blur_x = 0;
  std::int8_t blur_y = 0;

  [[nodiscard]] bool is_blurred() const { return blur_x != 0 || blur_y != 0; }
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

/// A picture of the atlas, and the rectangle that it fills. In pixels.
struct PlacedPicture {
  int picture = 0;
  float left = 0;
  float top = 0;
  float width = 0;
  float height = 0;

  friend bool operator==(const PlacedPicture&, const PlacedPicture&) = default;
};

/// Whole pixels by which a picture is moved from its place.
struct PixelShift {
  int x = 0;
  int y = 0;
  friend bool operator==(const PixelShift&, const PixelShift&) = default;
};

/// The part of a picture that falls in a box.
struct PatchItem {
  PlacedPicture placed;
  PixelBox box;
  std::uint8_t opacity = 0;
  PixelShift shift{};
  /// How much shows at its top left, top right, bottom left and bottom right, out of 255. They are
  /// blended across the box, and only then held to that range, so an edge may run anywhere in it.
  std::array<std::int16_t, 4> corners{255, 255, 255, 255};

  [[nodiscard]] bool is_whole() const { return std::ranges::min(corners) >= 255; }
  /// Whether the two would make one wider patch, given the same picture, shift and opacity.
  [[nodiscard]] bool is_continued_by(const PatchItem& next) const {
    return !box.empty() && box.right == next.box.left && box.top == next.box.top &&
           box.bottom == next.box.bottom && is_whole() && next.is_whole();
  }
  friend bool operator==(const PatchItem&, const PatchItem&) = default;
};

/// The part of a picture that falls in a glyph. Only the opacity of the glyph's colour counts.
struct CutoutItem {
  GlyphItem glyph;
  PlacedPicture placed;
  PixelShift shift{};
  friend bool operator==(const CutoutItem&, const CutoutItem&) = default;
};

/// Fades all that lies under it into the background: evenly in a box, and less and less for `reach`
/// pixels round that.
struct VeilItem {
  PixelBox box;
  int reach = 1;
  std::uint8_t opacity = 0;
  friend bool operator==(const VeilItem&, const VeilItem&) = default;
};

/// A picture, turned, with round corners and a soft shadow. In pixels. If it is level, on whole
/// pixels and at its picture's own size, it has exactly that picture's colours.
struct FaceItem {
  int picture = 0;
  std::shared_ptr<const Image> video_frame{};  ///< If set, it shows in place of the picture.
  Vec2 centre;
  Vec2 right{1, 0};  ///< A unit vector along its top edge.
  Vec2 size;
  double radius = 0;
  /// The part of the picture that fills it, in shares of the picture's sides.
  Rect window{0, 0, 1, 1};
  double shown = 1;  ///< The share of its height, from the top, that is drawn.
  double shadow_reach = 0;
  std::uint8_t shadow_opacity = 0;
  Color rim{};  ///< A line of one pixel just outside its edge.
  std::uint8_t opacity = 0;
  friend bool operator==(const FaceItem&, const FaceItem&) = default;
};

/// The background at one moment. It covers the whole frame, so it comes first in its list. A list
/// without one shows the first paint.
struct BackgroundItem {
  static constexpr int kWhole = 1 << 16;
  std::vector<int> shares;                     ///< For each paint; they add up to `kWhole`.
  std::shared_ptr<const Image> video_frame{};  ///< If set, it shows in place of the backdrop.

  friend bool operator==(const BackgroundItem&, const BackgroundItem&) = default;
};

using DrawItem = std::variant<GlyphItem, DiscItem, StrokeItem, PatchItem, CutoutItem, VeilItem,
                              FaceItem, BackgroundItem>;

/// Back to front. Redrawing is cheapest when an item keeps its index from frame to frame.
using DrawList = std::vector<DrawItem>;

/// Outlines at their size in pixels, each under a number. They turn about their origin. Pictures
/// have numbers of their own.
class Atlas {
 public:
  struct Glyph {
    Polygons polygons;
    Polygons rough_polygons;  ///< For up to twice its own size; empty if the others are no finer.
    Rect box;
    double radius = 0;  ///< To its farthest point.
    int picture = -1;   ///< The picture that fills a colour glyph's box; else -1.
  };

  /// Its curves stay smooth when it is drawn up to `most_scale` times as large.
  int add(const Outline& pixels, double most_scale = 1);

  /// A colour glyph takes only the opacity of an item's colour.
  int add(const GlyphShape& pixels, double most_scale = 1);

  /// Returns the picture's number.
  int add_picture(Image picture);
  /// Adds one that is only ever drawn at about its own size, and so needs no smaller copies.
  int add_exact_picture(Image picture);
  /// Adds a large picture, of which there may be many. It is made when it is first drawn, and only
  /// the last few are kept. `make` must always give the same pixels, on any thread.
  int add_picture(std::function<Image()> make);
  /// The smallest copy of a picture that is at least `width` pixels wide, or else the picture.
  [[nodiscard]] std::shared_ptr<const Image> picture(int number, double width) const;

  /// `right` is a unit vector. A scaled glyph is rasterised at that size. One that moves `pace`
  /// pixels in a tick is rounded more coarsely, by at most a quarter of that, which nobody can see;
  /// so fast glyphs share few bitmaps.
  [[nodiscard]] GlyphItem place(int glyph, Vec2 pixels, Vec2 right, Color color, double scale = 1,
                                double pace = 0) const;
  /// No finer than the item's size needs.
  [[nodiscard]] const Polygons& polygons(const GlyphItem& item) const;
  /// Every pixel that the item may touch, before any blur.
  [[nodiscard]] PixelBox bounds(const GlyphItem& item) const;
  [[nodiscard]] const Glyph& operator[](int glyph) const { return glyphs_[glyph]; }

 private:
  using Copies = std::vector<Image>;  ///< One picture at ever smaller sizes.
  struct Picture {
    std::shared_ptr<const Copies> kept;  ///< Null if it is made on demand.
    std::function<Image()> make;
  };
  /// Enough for two shapes in the middle of several changes of colour.
  static constexpr std::size_t kMostMadePictures = 12;

  std::vector<Glyph> glyphs_;
  std::vector<Picture> pictures_;
  std::shared_ptr<SharedCache<Copies>> made_pictures_ =
      std::make_shared<SharedCache<Copies>>(kMostMadePictures);
  std::map<std::shared_ptr<const Image>, int> glyph_pictures_;
};

inline Vec2 origin_of(const GlyphItem& item) {
  return Vec2{static_cast<double>(item.x), static_cast<double>(item.y)} * (1.0 / kSubpixels);
}

/// Its rightward direction, with its scale for a length.
inline Vec2 right_of(const GlyphItem& item) {
  return unit_or({static_cast<double>(item.right_x), static_cast<double>(item.right_y)}, {1, 0}) *
         item.scale;
}

}  // namespace letterstrings
