// Cuts the shape out of a picture by thresholding. If over 2% of the picture is clear, the shape is
// what has at least half the greatest opacity. Otherwise the picture's edge shows the surround: one
// colour, a checkerboard or a gradient. Each pixel is scored by its difference from that, and
// Otsu's method splits the scores into the two classes with the most variance between them. The
// threshold is clamped, so that noise stays out and pale colours stay in. The automatic rule then
// checks its own cut: it cuts again inside a plain box round the shape, and keeps a photograph
// whole.

#include "shape/image_mask.h"

#include <algorithm>
#include <array>
#include <functional>

#include "shape/regions.h"
#include "shape/surround.h"

namespace letterstrings {
namespace {

using Histogram = std::array<std::int64_t, 256>;
/// How far a pixel, with straight alpha, stands out: from 0 to 255.
using Level = std::function<int(int x, int y, Color)>;

template <typename Visit>
void for_each_pixel(const Image& image, const Visit& visit) {
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) visit(x, y, image.row(y)[x]);
  }
}

/// A value from 0 to 255 for each pixel.
template <typename Measure>
Coverage measured(const Image& image, const Measure& measure) {
  Coverage values(image.size());
  for_each_pixel(image, [&](int x, int y, Color c) {
    values.row(y)[x] = static_cast<std::uint8_t>(measure(c));
  });
  return values;
}

/// A few clear pixels, such as a screenshot's rounded corners, do not outline anything.
bool has_real_transparency(const Image& image, int most_opaque) {
  std::int64_t clear = 0;
  for_each_pixel(image,
                 [&](int, int, Color c) { clear += static_cast<int>(2 * c.a < most_opaque); });
  return clear * 50 > std::int64_t{image.width()} * image.height();
}

/// How many of the picture's four edges a box reaches.
int edges_reached(const PixelBox& box, const Image& image) {
  return static_cast<int>(box.left == 0) + static_cast<int>(box.top == 0) +
         static_cast<int>(box.right == image.width()) +
         static_cast<int>(box.bottom == image.height());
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

/// Where a pixel lies between clearly outside the shape, 0, and clearly inside, 255.
struct Verdict {
  bool inside = false;
  int soft = 0;

  /// `level` passes `threshold` half way up a ramp as wide as `ramp`.
  static Verdict of(bool inside, int level, int threshold, int ramp) {
    const int from_middle = std::min(127, 255 * std::abs(level - threshold) / std::max(ramp, 1));
    return {inside, inside ? 128 + from_middle : 127 - from_middle};
  }
};

/// A picture's shape alone. Alpha is the shape, so that one resize averages both it and the colours
/// inside it.
struct CutOut {
  Image image;
  Image soft;                ///< `image` with the soft edges that the picture had.
  PixelBox box;              ///< Any specks lie outside it.
  bool translucent = false;  ///< Whether it has parts under half the full opacity.
  bool on_squares = false;   ///< Whether a checkerboard lay behind it.
  Image whole;               ///< The picture that was cut, if its colours gave the shape.

  /// `judge` is given a pixel's place and its straight colour.
  template <typename Judge>
  CutOut(const Image& from, const Judge& judge) : image(from.size()), soft(from.size()) {
    for_each_pixel(from, [&](int x, int y, Color c) {
      c = straight(c);
      const Verdict verdict = judge(x, y, c);
      soft.row(y)[x] = premultiplied({c.r, c.g, c.b, static_cast<std::uint8_t>(verdict.soft)});
      if (verdict.inside) image.row(y)[x] = {c.r, c.g, c.b, 255};
    });
    box = box_without_specks(image);
  }
};

/// Cuts a picture in one way or another.
class Cutter {
 public:
  Cutter(const Image& image, bool invert) : image_(&image), invert_(invert) {
    for_each_pixel(image,
                   [&](int, int, Color c) { most_opaque_ = std::max<int>(most_opaque_, c.a); });
  }

  [[nodiscard]] int most_opaque() const { return most_opaque_; }

  [[nodiscard]] CutOut by_rule(MaskRule rule) const {
    switch (rule) {
      case MaskRule::kAuto:
        return by_rule(has_real_transparency(*image_, most_opaque_) ? MaskRule::kAlpha
                                                                    : MaskRule::kContrast);
      case MaskRule::kAlpha: return by_alpha();
      case MaskRule::kAll:
        return {*image_, [&](int, int, Color c) {
                  return invert_ ? Verdict{} : Verdict{c.a > 0, c.a};
                }};
      case MaskRule::kDark:
        return by_level([](int, int, Color c) { return 255 - luma(c); }, 0, 255);
      case MaskRule::kLight: return by_level([](int, int, Color c) { return luma(c); }, 0, 255);
      case MaskRule::kContrast: break;
    }
    if (const std::optional<CheckerSurround> squares = CheckerSurround::of(*image_)) {
      CutOut cut = against([&](int, int, Color c) { return squares->nearest(c); });
      cut.on_squares = true;
      if (!cut.box.empty()) return cut;
    }
    return against_plain(median_color(edge_colors(*image_, most_opaque_)));
  }

  /// A coloured bar that comes in from the picture's edge counts too, however pale it is.
  [[nodiscard]] CutOut against_plain(Color surround) const {
    CutOut cut = against([&](int, int, Color) { return surround; });
    if (invert_) return cut;
    const std::optional<Coverage> bars = pale_bars(cut, surround);
    if (!bars) return cut;
    for_each_pixel(*image_, [&](int x, int y, Color c) {
      if (bars->row(y)[x] == 0) return;
      c = straight(c);
      cut.soft.row(y)[x] = cut.image.row(y)[x] = {c.r, c.g, c.b, 255};
    });
    cut.box = box_without_specks(cut.image);
    return cut;
  }

  /// `surround` is given a pixel's place and its straight colour.
  template <typename Surround>
  [[nodiscard]] CutOut against(const Surround& surround) const {
    // Above JPEG's noise, yet low enough to keep a logo's pale colours beside its dark ones.
    return by_level([&](int x, int y, Color c) { return color_difference(c, surround(x, y, c)); },
                    12, kClearContrast);
  }

 private:
  static constexpr int kClearContrast = 72;  ///< Levels at which any colour stands out.

  /// Soft shadows and glows lie under half the full opacity.
  [[nodiscard]] bool is_solid(Color c) const { return 2 * c.a >= most_opaque_; }

  [[nodiscard]] CutOut by_alpha() const {
    const auto opacity = [&](Color c) { return 255 * c.a / most_opaque_; };
    const std::optional<Coverage> pale =
        faint_parts(measured(*image_, opacity), 128, [](const Region&) { return true; });
    CutOut cut(*image_, [&](int x, int y, Color c) {
      if (pale && pale->row(y)[x] != 0 && !is_solid(c))
        return invert_ ? Verdict{} : Verdict{true, opacity(c)};
      return Verdict::of(is_solid(c) != invert_, 2 * c.a, most_opaque_, 3 * most_opaque_ / 2);
    });
    cut.translucent = pale && !invert_;
    return cut;
  }

  [[nodiscard]] std::optional<Coverage> pale_bars(const CutOut& cut, Color surround) const {
    const auto contrast = [&](Color c) {
      return is_solid(c) ? color_difference(straight(c), surround) : 0;
    };
    const auto is_bar = [&](const Region& region) {
      const auto [y, left, right] = region.runs[region.runs.size() / 2];
      const int x = (left + right) / 2;
      return edges_reached(region.box, *image_) > 0 && cut.image.row(y)[x].a == 0 &&
             is_tinted(straight(image_->row(y)[x])) &&
             3 * region.area > 2 * std::int64_t{region.box.width()} * region.box.height();
    };
    // Most pictures have no such colour on their edge, and are spared the search.
    const bool hinted = std::ranges::any_of(edge_colors(*image_, most_opaque_), [&](Color c) {
      return is_tinted(c) && contrast(c) > 0 && contrast(c) <= kClearContrast;
    });
    return hinted ? faint_parts(measured(*image_, contrast), kClearContrast + 1, is_bar)
                  : std::nullopt;
  }

  [[nodiscard]] CutOut by_level(const Level& level, int least, int most) const {
    Histogram histogram{};
    for_each_pixel(*image_, [&](int x, int y, Color c) {
      if (is_solid(c)) ++histogram[level(x, y, straight(c))];
    });
    const int threshold = std::clamp(parting_level(histogram), least, most);
    CutOut cut(*image_, [&](int x, int y, Color c) {
      if (!is_solid(c)) return Verdict{};
      const int own = level(x, y, c);
      return Verdict::of((own > threshold) != invert_, own, threshold,
                         std::min(threshold, 255 - threshold));
    });
    // In a larger picture, the blend along the edge is too thin to see.
    if (std::max(cut.box.width(), cut.box.height()) < 3 * kMaskPixels) cut.whole = *image_;
    return cut;
  }

  const Image* image_;
  bool invert_;
  int most_opaque_ = 0;
};

/// A pixel on the outline is a blend of the shape and its surround. This gives the shape's
/// colour there, at the opacity that made the blend; none for a pixel away from the outline.
std::optional<Color> unblended(const CutOut& cut, int x, int y) {
  const auto each_within = [&](int reach, const auto& visit) {
    const PixelBox near = PixelBox{x, y, x + 1, y + 1}.grown(reach).clipped(cut.image.box());
    for (int v = near.top; v < near.bottom; ++v) {
      for (int u = near.left; u < near.right; ++u)
        visit(straight(cut.whole.row(v)[u]), cut.image.row(v)[u].a > 0);
    }
  };
  bool on_outline = false;
  each_within(1, [&](Color, bool inside) { on_outline |= inside != (cut.image.row(y)[x].a > 0); });
  if (!on_outline) return std::nullopt;
  std::vector<Color> outside;
  std::vector<Color> within;
  each_within(2, [&](Color c, bool inside) { (inside ? within : outside).push_back(c); });
  const Color surround = median_color(outside);
  const auto strength = [&](Color c) { return color_difference(c, surround); };
  const Color pure = std::ranges::max(within, {}, strength);
  const double share =
      strength(straight(cut.whole.row(y)[x])) / std::max(1.0, double(strength(pure)));
  return premultiplied(faded(pure, share));
}

Image clean_artwork(const CutOut& cut, Size size) {
  const PixelBox& box = cut.box;
  Image part({box.width(), box.height()});
  for (int y = box.top; y < box.bottom; ++y) {
    for (int x = box.left; x < box.right; ++x) {
      part.row(y - box.top)[x - box.left] =
          cut.whole.width() == 0 ? cut.soft.row(y)[x]
                                 : unblended(cut, x, y).value_or(cut.image.row(y)[x]);
    }
  }
  return enlarged_crisply(part, size);
}

/// Whether under half of the picture's edge has any one colour, as in a photograph.
bool has_busy_edge(const Image& image, int most_opaque) {
  const std::vector<Color> edge = edge_colors(image, most_opaque);
  const Color usual = median_color(edge);
  return 2 * std::count_if(edge.begin(), edge.end(),
                           [&](Color c) { return color_difference(c, usual) <= 40; }) <
         std::ssize(edge);
}

/// Whether the shape is nearly a rectangle.
bool fills_its_box(const CutOut& cut) {
  std::int64_t area = 0;
  for_each_pixel(cut.image, [&](int, int, Color c) { area += static_cast<int>(c.a > 0); });
  return 10 * area > 9 * std::int64_t{cut.box.width()} * cut.box.height();
}

/// Whether a sheet is a page that runs off the picture, with coloured bars beside it and no frame
/// round it. The bars then hold so much of the edge that they pass for the surround.
bool lies_between_bars(const PixelBox& sheet, const Image& image, int most_opaque) {
  const int edges = edges_reached(sheet, image);
  return (edges == 2 || edges == 3) && is_tinted(median_color(edge_colors(image, most_opaque)));
}

/// Checks whether `auto` has taken some of the surround for the shape, and if so cuts again. None
/// if the picture has no plain surround.
std::optional<CutOut> without_surround(const Image& image, const Cutter& cutter, CutOut cut,
                                       const Place& place, Diagnostics& diagnostics) {
  if (cut.on_squares) {
    diagnostics.note(place, "the checkerboard behind the shape is left out");
    return cut;
  }
  if (cut.translucent) return cut;
  if (const std::optional<PixelBox> sheet = find_sheet(image, cut.image, cut.box)) {
    const Image inner = resized(image, *sheet, {sheet->width(), sheet->height()});
    if (CutOut on_it = Cutter(inner, /*invert=*/false).by_rule(MaskRule::kContrast);
        !on_it.box.empty()) {
      if (lies_between_bars(cut.box, image, cutter.most_opaque()))
        return cutter.against_plain(median_color(edge_colors(inner, cutter.most_opaque())));
      diagnostics.note(place,
                       "the plain box round the shape is left out; shape.mask overrides that");
      return on_it;
    }
  }
  if (has_real_transparency(image, cutter.most_opaque())) return cut;
  const std::optional<GradientSurround> gradient =
      edges_reached(cut.box, image) > 0 ? GradientSurround::of(image) : std::nullopt;
  if (gradient) cut = cutter.against([&](int x, int y, Color) { return gradient->at(x, y); });
  if (has_false_outline(image, cut.image) ||
      (!gradient && has_busy_edge(image, cutter.most_opaque())))
    return std::nullopt;
  return cut;
}

}  // namespace

Mask mask_from_image(const Image& image, const Cutting& cutting, const Place& place,
                     Diagnostics& diagnostics) {
  const auto [rule, invert, cleans_edges] = cutting;
  const Cutter cutter(image, invert);
  if (cutter.most_opaque() == 0) refuse(place, "the image is blank: every pixel is transparent");
  CutOut cut = cutter.by_rule(rule);
  bool is_whole = rule == MaskRule::kAll;
  if (rule == MaskRule::kAuto && !invert && !cut.box.empty()) {
    const bool is_opaque = !has_real_transparency(image, cutter.most_opaque());
    // A window that was captured with its shadow keeps its outline.
    is_whole = !is_opaque && fills_its_box(cut) && is_screenshot(image);
    Diagnostics of_cut;
    std::optional<CutOut> alone =
        is_whole ? std::move(cut) : without_surround(image, cutter, std::move(cut), place, of_cut);
    if (!alone || (is_opaque && !alone->on_squares &&
                   (is_photograph(image, cutter.most_opaque()) || is_screenshot(image)))) {
      diagnostics.note(place,
                       "this looks like a photograph or a screenshot, so all of it is the shape; "
                       "shape.mask overrides that");
      return mask_from_image(image, {.rule = MaskRule::kAll}, place, diagnostics);
    }
    cut = std::move(*alone);
    diagnostics.append(of_cut);
  }
  if (cut.box.empty()) {
    refuse(place,
           "the image is blank: no shape stands out from its background; see the keys shape.mask "
           "and shape.invert");
  }
  if (cut.box != painted_box(cut.image))
    diagnostics.note(place, "a speck far from the shape is left out");
  Mask mask;
  mask.translucent = cut.translucent;
  mask.whole = is_whole;
  mask.colors = resized(cut.image, cut.box,
                        fitted({cut.box.width(), cut.box.height()}, {kMaskPixels, kMaskPixels}));
  mask.artwork = cleans_edges && !mask.whole ? clean_artwork(cut, mask.colors.size())
                                             : resampled(cut.soft, cut.box, mask.colors.size());
  mask.pictured = {mask.artwork.box()};
  mask.coverage = Coverage(mask.colors.size());
  for_each_pixel(mask.colors, [&](int x, int y, Color c) { mask.coverage.row(y)[x] = c.a; });
  return mask;
}

}  // namespace letterstrings
