// Draws a turned picture with round corners, by taking each pixel back into the face's own axes.
// There the signed distance to a rounded box gives everything but the colour: within half a pixel
// of 0 it is the edge's coverage, just outside it is the rim, and a smooth step of it, measured
// from a lower place, is the shadow. So the edges are as smooth at any angle as they are at rest.
// The colour is blended between the picture's four nearest pixels, twice along a diagonal if the
// picture is being shrunk.

#include "raster/face.h"

#include <algorithm>
#include <bit>

#include "raster/blend.h"

namespace letterstrings {
namespace {

constexpr double kShadowDrop = 0.4;  ///< As a share of the shadow's reach.

/// Negative inside the box, whose middle is at 0.
double distance_to_box(Vec2 at, Vec2 half, double radius) {
  const Vec2 past{std::abs(at.x) - half.x + radius, std::abs(at.y) - half.y + radius};
  return (past.x > 0 && past.y > 0 ? length(past) : std::max(past.x, past.y)) - radius;
}

Color color_at(const Image& picture, Vec2 at) {
  // Each channel has 16 bits to itself, so one product blends all four.
  const auto spread = [](Color color) {
    const std::uint64_t bits = std::bit_cast<std::uint32_t>(color);
    return (bits | bits << 24) & 0x00ff00ff00ff00ff;
  };
  const auto blend = [](std::uint64_t a, std::uint64_t b, std::uint64_t share) {
    return (a * (256 - share) + b * share + 0x0080008000800080) >> 8 & 0x00ff00ff00ff00ff;
  };
  // The nudge keeps a pixel's very centre from rounding into the pixel before it.
  const int u = sample_place(at.x + 1e-4, picture.width());
  const int v = sample_place(at.y + 1e-4, picture.height());
  const Color* above = picture.row(v >> 8) + (u >> 8);
  const Color* below = (v & 255) == 0 ? above : above + picture.width();
  const std::uint64_t mixed = blend(blend(spread(above[0]), spread(above[1]), u & 255),
                                    blend(spread(below[0]), spread(below[1]), u & 255), v & 255);
  return std::bit_cast<Color>(static_cast<std::uint32_t>(mixed | mixed >> 24));
}

}  // namespace

PixelBox bounds(const FaceItem& face) {
  constexpr double kFar = 1e6;  // Well outside any picture, and within an int.
  if (face.opacity == 0 || face.shown <= 0) return {};
  const Vec2 across{std::abs(face.right.x), std::abs(face.right.y)};
  const double margin = 2 + (1 + kShadowDrop) * face.shadow_reach;
  const Vec2 centre = Rect{-kFar, -kFar, kFar, kFar}.clamp(face.centre);
  return rounded(Rect::at(centre, {})
                     .grown((face.size.x * across.x + face.size.y * across.y) / 2 + margin,
                            (face.size.x * across.y + face.size.y * across.x) / 2 + margin));
}

void draw_face(const FaceItem& face, const Image& picture, const PixelBox& part, Image& image) {
  const Vec2 back{face.right.x, -face.right.y};
  const Vec2 half = face.size * 0.5;
  const Vec2 shown_half{half.x, half.y * face.shown};
  const Vec2 shown_middle{0, shown_half.y - half.y};
  const double radius = std::min({face.radius, shown_half.x, shown_half.y});
  const Vec2 drop = turned({0, kShadowDrop * face.shadow_reach}, back);
  const Vec2 step{face.window.width() * picture.width() / face.size.x,
                  face.window.height() * picture.height() / face.size.y};
  const Vec2 origin{face.window.centre().x * picture.width(),
                    face.window.centre().y * picture.height()};
  const double spread = step.x > 1.1 ? (step.x - 1) / 2 : 0;
  for (int y = part.top; y < part.bottom; ++y) {
    Color* row = image.row(y);
    for (int x = part.left; x < part.right; ++x) {
      const Vec2 at = turned(Vec2{x + 0.5, y + 0.5} - face.centre, back);
      const double outside = distance_to_box(at - shown_middle, shown_half, radius);
      if (outside > -0.5) {
        if (face.shadow_opacity > 0) {
          const double away =
              distance_to_box(at - shown_middle - drop, shown_half, radius) / face.shadow_reach;
          if (away >= 1 && outside >= 1.5) continue;
          const double shade = smoothstep((1 - away) / 1.6);
          row[x] = blended(row[x], {0, 0, 0, face.shadow_opacity},
                           round_to_int(shade * shade * face.opacity));
        }
        if (outside < 1.5)
          row[x] =
              blended(row[x], face.rim, round_to_int(std::min(1.5 - outside, 1.0) * face.opacity));
        if (outside >= 0.5) continue;
      }
      const Vec2 source = origin + Vec2{at.x * step.x, at.y * step.y};
      const Color pixel = spread == 0
                              ? color_at(picture, source)
                              : crossfaded(color_at(picture, source - Vec2{spread, spread}),
                                           color_at(picture, source + Vec2{spread, spread}), 128);
      const int opacity =
          outside > -0.5 ? round_to_int((0.5 - outside) * face.opacity) : face.opacity;
      row[x] = (pixel.a & opacity) == 255 ? pixel : overlaid(row[x], pixel, opacity);
    }
  }
}

}  // namespace letterstrings
