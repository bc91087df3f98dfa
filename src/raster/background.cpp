#include "raster/background.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "base/dither.h"
#include "base/image.h"
#include "base/portable_math.h"
#include "raster/blend.h"

namespace letterstrings {
namespace {

using Reach = Paint::Rings::Reach;

/// From the centre to the sides that the rings reach, in an area of this size.
Vec2 radii_of(const Paint::Rings& rings, Vec2 size) {
  if (rings.radii) return {rings.radii->x * size.x, rings.radii->y * size.y};
  const bool far = rings.reach == Reach::kFarthestCorner || rings.reach == Reach::kFarthestSide;
  const auto pick = [&](double a, double b) {
    return far ? std::max(std::abs(a), std::abs(b)) : std::min(std::abs(a), std::abs(b));
  };
  const Vec2 sides{pick(rings.centre.x, 1 - rings.centre.x) * size.x,
                   pick(rings.centre.y, 1 - rings.centre.y) * size.y};
  const bool to_side = rings.reach == Reach::kFarthestSide || rings.reach == Reach::kClosestSide;
  return rings.circle && to_side ? Vec2{1, 1} * pick(sides.x, sides.y) : sides;
}

}  // namespace

GradientMap::GradientMap(const Paint& paint, const Rect& area)
    : radial_(paint.style == Paint::Style::kRadial),
      origin_(area.centre()),
      axis_(portable::direction(portable::radians(paint.degrees - 90))) {
  // Towards a corner, the middle of the gradient joins the two corners beside it.
  if (paint.to_corner) axis_ = unit_or({axis_.x * area.height(), axis_.y * area.width()}, axis_);
  reach_ = std::abs(area.width() * axis_.x) + std::abs(area.height() * axis_.y);
  if (paint.rings) {
    const Vec2 centre = paint.rings->centre;
    origin_ = {area.left + centre.x * area.width(), area.top + centre.y * area.height()};
    const Vec2 radii = radii_of(*paint.rings, area.size());
    if (!paint.rings->circle) squeeze_ = radii.x / std::max(radii.y, 1e-9);
    const bool to_corner = !paint.rings->radii && (paint.rings->reach == Reach::kFarthestCorner ||
                                                   paint.rings->reach == Reach::kClosestCorner);
    reach_ = to_corner ? length({radii.x, radii.y * squeeze_}) : radii.x;
  } else if (radial_) {
    // A light above the middle, spent 70% of the way to the farthest corner.
    origin_.y = area.top + 0.2 * area.height();
    reach_ = 0.7 * distance(origin_, {area.left, area.bottom});
  }
  reach_ = std::max(reach_, 1e-9);
}

double GradientMap::at(Vec2 point) const {
  const Vec2 offset = point - origin_;
  const double t = radial_ ? length({offset.x, offset.y * squeeze_}) / reach_
                           : 0.5 + (offset.x * axis_.x + offset.y * axis_.y) / reach_;
  return std::clamp(t, 0.0, 1.0);
}

namespace {

using Channels = std::array<double, 4>;

Channels premultiplied_channels(Color c) {
  const double alpha = c.a / 255.0;
  return {c.r * alpha, c.g * alpha, c.b * alpha, static_cast<double>(c.a)};
}

Image draw_gradient(const Paint& paint, Size size) {
  Image image(size);
  const GradientMap map(paint, picture_rect(size));
  std::vector<Channels> stops(paint.colors.size());
  std::transform(paint.colors.begin(), paint.colors.end(), stops.begin(), premultiplied_channels);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const Paint::Between between = paint.locate(map.at({x + 0.5, y + 0.5}));
      const double threshold = dither_row(y)[x % kDitherPeriod] / 65536.0;
      const auto channel = [&](int i) {
        return static_cast<std::uint8_t>(
            mix(stops[between.first][i], stops[between.first + 1][i], between.share) + threshold);
      };
      image.row(y)[x] = {channel(0), channel(1), channel(2), channel(3)};
    }
  }
  return image;
}

const Color* layer_row(const Image& layer, int y) { return layer.row(layer.height() == 1 ? 0 : y); }

void copy_layer(const Image& layer, Image& image, const PixelBox& box) {
  for (int y = box.top; y < box.bottom; ++y) {
    const Color* from = layer_row(layer, y);
    Color* to = image.row(y);
    // Runs are a few tiles long, so copies of a fixed size beat one library call.
    int x = box.left;
    for (; x + kTileSize <= box.right; x += kTileSize)
      std::memcpy(to + x, from + x, kTileSize * sizeof(Color));
    std::copy(from + x, from + box.right, to + x);
  }
}

/// The dimming thins out along one axis only, the one on which more of the picture is free. So it
/// is even from edge to edge on the other, and has no shape that could be taken for a smudge.
Coverage opacity_of(const BackdropPicture& picture, Size size) {
  constexpr double kLeastShare = 0.2;  // Of the full dimming.
  constexpr double kLeastFade = 0.4;   // A shorter fade would show as a band.
  const bool is_across = 1 - picture.dimmed_to_right > picture.dimmed_from_top;
  const double free = is_across ? 1 - picture.dimmed_to_right : picture.dimmed_from_top;
  const int lines = is_across ? size.width : size.height;
  const auto opacity_at = [&](int line) {
    const double from_edge = ((is_across ? lines - 1 - line : line) + 0.5) / lines;
    const double thinning = smoothstep((free - from_edge) / std::max(free, kLeastFade));
    return round_to_int(255 * (1 - picture.dim * mix(1, kLeastShare, thinning)));
  };
  std::vector<std::uint8_t> opacities(lines);
  for (int line = 0; line < lines; ++line)
    opacities[line] = static_cast<std::uint8_t>(opacity_at(line));
  Coverage plane(size);
  for (int y = 0; y < size.height; ++y) {
    is_across ? std::ranges::copy(opacities, plane.row(y)).out
              : std::fill_n(plane.row(y), size.width, opacities[y]);
  }
  return plane;
}

}  // namespace

Background::Background(const std::vector<Paint>& paints, Size size, const BackdropPicture& picture)
    : size_(size),
      backdrop_(picture.pixels),
      backdrop_opacity_(picture.pixels ? opacity_of(picture, size) : Coverage()) {
  for (const Paint& paint : paints) {
    layers_.push_back(paint.is_gradient()
                          ? draw_gradient(paint, size)
                          : Image({size.width, 1}, premultiplied(paint.colors.front())));
  }
}

void Background::restore(Image& image, const PixelBox& box, const BackgroundItem& item) const {
  mix_paints(image, box, item);
  if (!backdrop_) return;
  const Image& picture = item.video_frame ? *item.video_frame : *backdrop_;
  blend_cutout(image, box, picture.row(box.top) + box.left, size_.width, 255,
               backdrop_opacity_.row(box.top) + box.left, size_.width);
}

void Background::mix_paints(Image& image, const PixelBox& box, const BackgroundItem& item) const {
  std::vector<std::pair<const Image*, int>> parts;
  bool flat = true;
  for (std::size_t i = 0; i < item.shares.size(); ++i) {
    if (item.shares[i] == BackgroundItem::kWhole) return copy_layer(layers_[i], image, box);
    if (item.shares[i] == 0) continue;
    parts.emplace_back(&layers_[i], item.shares[i]);
    flat = flat && layers_[i].height() == 1;
  }
  for (int y = box.top; y < box.bottom; ++y) {
    // A fading gradient needs noise of its own, or rounding would flatten it into bands.
    const std::int32_t* noise = dither_row(y + kDitherPeriod / 2);
    for (int x = box.left; x < box.right; ++x) {
      std::array<int, 4> sum{};
      sum.fill(flat ? BackgroundItem::kWhole / 2 : noise[x % kDitherPeriod]);
      for (const auto& [pixels, share] : parts) {
        const Color c = layer_row(*pixels, y)[x];
        sum = {sum[0] + c.r * share, sum[1] + c.g * share, sum[2] + c.b * share,
               sum[3] + c.a * share};
      }
      const auto channel = [&](int i) {
        return static_cast<std::uint8_t>(sum[i] / BackgroundItem::kWhole);
      };
      image.row(y)[x] = {channel(0), channel(1), channel(2), channel(3)};
    }
  }
}

}  // namespace letterstrings
