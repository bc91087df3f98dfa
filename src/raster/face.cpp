// Draws a turned picture with round corners, a row at a time, by taking each pixel back into the
// face's own axes. There the signed distance to a rounded box gives everything but the colour:
// within half a pixel of 0 it is the edge's coverage, just outside it is the rim, and a smooth step
// of it, measured from a lower place, is the shadow. So the edges are as smooth at any angle as
// they are at rest. Distances are worked out only at the two ends of a row, since all between them
// is picture. Its colour is blended between the four nearest pixels, twice along a diagonal if the
// picture is being shrunk.

#include "raster/face.h"

#include <algorithm>

#include "raster/blend.h"
#include "raster/face_edge.h"

namespace letterstrings {
namespace {

constexpr double kShadowDrop = 0.4;  ///< As a share of the shadow's reach.

/// The pixels of a row from `left` up to `right`.
struct Columns {
  int left = 0;
  int right = 0;
};

class FacePainter {
 public:
  FacePainter(const FaceItem& face, const Image& picture, const PixelBox& part, Image& image)
      : face_(&face),
        picture_(&picture),
        image_(&image),
        part_{part.left, part.right},
        back_{face.right.x, -face.right.y},
        half_{face.size.x / 2, face.size.y / 2 * face.shown},
        radius_(std::min({face.radius, half_.x, half_.y})),
        colors_({part.width(), 2}),
        covers_({part.width() + kRowSlack, 3}) {}

  void paint_row(int y) {
    y_ = y;
    start_ = turned(Vec2{0.5, y + 0.5} - face_->centre, back_);
    constexpr double kCornerCut = 0.3;  // Of the radius: a square corner so far in is inside.
    const double shadow = face_->shadow_opacity > 0 ? (1 + kShadowDrop) * face_->shadow_reach : 0;
    const Columns outer = within(2 + shadow, part_);
    const Columns pictured = within(1, outer);
    const Columns inner = within(-1 - kCornerCut * radius_, pictured);
    paint_edge({outer.left, inner.left});
    paint_edge({inner.right, outer.right});
    if (pictured.left == pictured.right) return;
    std::fill(cover(kPicture, inner.left), cover(kPicture, inner.right), face_->opacity);
    blend_cutout(*image_, {pictured.left, y, pictured.right, y + 1}, colors_of(pictured), 0, 255,
                 cover(kPicture, pictured.left), 0);
  }

 private:
  enum Layer { kShadow, kRim, kPicture };

  std::uint8_t* cover(Layer layer, int x) { return covers_.row(layer) + (x - part_.left); }
  /// Where the row's pixel 0 is, from the middle of the part of the face that is shown.
  [[nodiscard]] Vec2 shown_start() const { return start_ + Vec2{0, face_->size.y / 2 - half_.y}; }

  /// Those of `columns` that are in the shown box, once it is grown by `margin` and left square.
  [[nodiscard]] Columns within(double margin, Columns columns) const {
    double left = columns.left;
    double right = columns.right;
    for (double Vec2::*axis : {&Vec2::x, &Vec2::y}) {
      const double step = back_.*axis == 0 ? 1e-12 : back_.*axis;
      const double middle = -(shown_start().*axis) / step;
      const double reach = (half_.*axis + margin) / std::abs(step);
      left = std::clamp<double>(std::ceil(middle - reach), left, columns.right);
      right = std::min(right, std::ceil(middle + reach));
    }
    return {static_cast<int>(left), static_cast<int>(std::max(left, right))};
  }

  /// Paints the shadow and the rim, and notes how much of the picture shows.
  void paint_edge(Columns columns) {
    cover_edge(
        {.half = half_,
         .radius = radius_,
         .start = shown_start(),
         .step = back_,
         .drop = turned({0, kShadowDrop * face_->shadow_reach}, back_),
         .shadow_reach = face_->shadow_reach,
         .opacity = face_->opacity},
        columns.left, columns.right,
        {cover(kShadow, columns.left), cover(kRim, columns.left), cover(kPicture, columns.left)});
    const PixelBox row{columns.left, y_, columns.right, y_ + 1};
    blend_box(*image_, row, cover(kShadow, columns.left), 0, {0, 0, 0, face_->shadow_opacity});
    blend_box(*image_, row, cover(kRim, columns.left), 0, face_->rim);
  }

  const Color* colors_of(Columns columns) {
    const Rect& window = face_->window;
    const Vec2 density{window.width() * picture_->width() / face_->size.x,
                       window.height() * picture_->height() / face_->size.y};
    const Vec2 first{window.centre().x * picture_->width() + start_.x * density.x,
                     window.centre().y * picture_->height() + start_.y * density.y};
    const auto sample = [&](double aside, Color* row) {
      const SampleLine line(first + Vec2{aside, aside}, {back_.x * density.x, back_.y * density.y});
      sample_line(*picture_, line, columns.left, columns.right, row);
    };
    const double spread = density.x > 1.1 ? (density.x - 1) / 2 : 0;
    sample(spread, colors_.row(0));
    if (spread == 0) return colors_.row(0);
    sample(-spread, colors_.row(1));
    auto* one = reinterpret_cast<std::uint8_t*>(colors_.row(0));
    const auto* other = reinterpret_cast<const std::uint8_t*>(colors_.row(1));
    for (int i = 0; i < 4 * (columns.right - columns.left); ++i)
      one[i] = static_cast<std::uint8_t>((one[i] + other[i] + 1) >> 1);
    return colors_.row(0);
  }

  const FaceItem* face_;
  const Image* picture_;
  Image* image_;
  Columns part_;
  Vec2 back_;  ///< A pixel to the right, in the face's axes.
  Vec2 half_;  ///< Of the part that is shown.
  double radius_;
  int y_ = 0;
  Vec2 start_;  ///< Where the row's pixel 0 is, from the face's middle and in its axes.
  Image colors_;
  Coverage covers_;  ///< A row for each layer.
};

}  // namespace

PixelBox bounds(const FaceItem& face) {
  if (face.opacity == 0 || face.shown <= 0) return {};
  const Vec2 across{std::abs(face.right.x), std::abs(face.right.y)};
  const double margin = 2 + (1 + kShadowDrop) * face.shadow_reach;
  const Vec2 centre = kDrawableArea.clamp(face.centre);
  return rounded(Rect::at(centre, {})
                     .grown((face.size.x * across.x + face.size.y * across.y) / 2 + margin,
                            (face.size.x * across.y + face.size.y * across.x) / 2 + margin));
}

std::optional<PixelBox> changed_picture(const FaceItem& before, const FaceItem& after) {
  FaceItem same = before;
  same.picture = after.picture;
  same.video_frame = after.video_frame;
  same.window = after.window;
  if (same != after) return std::nullopt;
  same.shadow_reach = 0;
  return bounds(same);
}

void draw_face(const FaceItem& face, const Image& picture, const PixelBox& part, Image& image) {
  FacePainter painter(face, picture, part, image);
  for (int y = part.top; y < part.bottom; ++y) painter.paint_row(y);
}

}  // namespace letterstrings
