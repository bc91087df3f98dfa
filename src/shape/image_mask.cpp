#include "shape/image_mask.h"

#include <algorithm>
#include <array>
#include <functional>

namespace letterstrings {
namespace {

using Histogram = std::array<std::int64_t, 256>;
/// Whether a pixel belongs to the shape.
using Measure = std::function<bool(Color)>;

template <typename Visit>
void for_each_pixel(const Image& image, const Visit& visit) {
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) visit(x, y, image.row(y)[x]);
  }
}

/// A few clear pixels, such as a screenshot's rounded corners, do not outline anything.
bool has_real_transparency(const Image& image, int most_opaque) {
  std::int64_t clear = 0;
  for_each_pixel(image,
                 [&](int, int, Color c) { clear += static_cast<int>(2 * c.a < most_opaque); });
  return clear * 50 > std::int64_t{image.width()} * image.height();
}

/// The median colour round the edge of the picture's opaque part.
Color edge_color(const Image& image, int most_opaque) {
  const auto solid = [&](int x, int y) {
    return x >= 0 && y >= 0 && x < image.width() && y < image.height() &&
           2 * image.row(y)[x].a >= most_opaque;
  };
  std::vector<Color> edge;
  for_each_pixel(image, [&](int x, int y, Color c) {
    if (solid(x, y) &&
        !(solid(x - 1, y) && solid(x + 1, y) && solid(x, y - 1) && solid(x, y + 1))) {
      edge.push_back(straight(c));
    }
  });
  const auto median = [&](std::uint8_t Color::*channel) {
    const auto middle = edge.begin() + std::ssize(edge) / 2;
    std::nth_element(edge.begin(), middle, edge.end(),
                     [&](Color a, Color b) { return a.*channel < b.*channel; });
    return (*middle).*channel;
  };
  return {median(&Color::r), median(&Color::g), median(&Color::b), 255};
}

/// Otsu's threshold: the level that best parts a histogram in two.
int parting_level(const Histogram& histogram) {
  double count = 0;
  double sum = 0;
  for (int level = 0; level < 256; ++level) {
    count += double(histogram[level]);
    sum += double(histogram[level]) * level;
  }
  double count_below = 0;
  double sum_below = 0;
  double best_spread = 0;
  int best = 255;
  for (int level = 0; level < 255; ++level) {
    count_below += double(histogram[level]);
    sum_below += double(histogram[level]) * level;
    if (count_below == 0 || count_below == count) continue;
    const double low = sum_below / count_below;
    const double high = (sum - sum_below) / (count - count_below);
    const double spread = count_below * (count - count_below) * (high - low) * (high - low);
    if (spread > best_spread) {
      best_spread = spread;
      best = round_to_int((low + high) / 2);
    }
  }
  return best;
}

Measure choose_measure(const Image& image, MaskRule rule, bool invert, int most_opaque) {
  if (rule == MaskRule::kAuto) {
    rule = has_real_transparency(image, most_opaque) ? MaskRule::kAlpha : MaskRule::kContrast;
  }
  if (rule == MaskRule::kAlpha) {
    // Soft shadows and glows lie under half the full opacity.
    return [=](Color c) { return (2 * c.a >= most_opaque) != invert; };
  }
  const Color ground = edge_color(image, most_opaque);
  const auto level = [=](Color premultiplied_color) {
    const Color c = straight(premultiplied_color);

    if (rule != MaskRule::kContrast) return rule == MaskRule::kLight ? luma(c) : 255 - luma(c);
    return std::max({std::abs(c.r - ground.r), std::abs(c.g - ground.g), std::abs(c.b - ground.b)});
  };
  Histogram histogram{};
  for_each_pixel(image, [&](int, int, Color c) {
    if (2 * c.a >= most_opaque) ++histogram[level(c)];
  });
  int threshold = parting_level(histogram);
  // Above JPEG's noise, yet low enough to keep a logo's pale colours beside its dark ones.
  if (rule == MaskRule::kContrast) threshold = std::clamp(threshold, 12, 72);
  return [=](Color c) { return 2 * c.a >= most_opaque && (level(c) > threshold) != invert; };
}

}  // namespace

Mask mask_from_image(const Image& image, MaskRule rule, bool invert, const Place& place) {
  int most_opaque = 0;
  for_each_pixel(image, [&](int, int, Color c) { most_opaque = std::max<int>(most_opaque, c.a); });
  if (most_opaque == 0) refuse(place, "the image is blank: every pixel is transparent");

  const Measure measure = choose_measure(image, rule, invert, most_opaque);
  // Alpha is the shape here, so that one resize averages both it and the colours inside it.
  Image cut_out(image.size());
  PixelBox box{image.width(), image.height(), 0, 0};
  for_each_pixel(image, [&](int x, int y, Color c) {
    if (!measure(c)) return;
    cut_out.row(y)[x] = straight(c);
    cut_out.row(y)[x].a = 255;
    box = {std::min(box.left, x), std::min(box.top, y), std::max(box.right, x + 1),
           std::max(box.bottom, y + 1)};
  });
  if (box.empty()) {
    refuse(place,
           "the image is blank: no shape stands out from its background; see the keys shape.mask "
           "and shape.invert");
  }
  Mask mask;
  mask.colors =
      resized(cut_out, box, fitted({box.width(), box.height()}, {kMaskPixels, kMaskPixels}));
  mask.coverage = Coverage(mask.colors.size());
  for_each_pixel(mask.colors, [&](int x, int y, Color c) { mask.coverage.row(y)[x] = c.a; });
  return mask;
}

}  // namespace letterstrings
