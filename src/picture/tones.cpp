// Splits each colour of a solid fill into two tones, for the letters and for the ground, as a
// halftone does. If the letters cover a share c of the shape, the tones are chosen so that
//   c letters + (1 - c) ground = colour
// in each sRGB channel, and so the shape keeps its colour from a distance. They lie about 0.27
// apart in Oklab's lightness. Where the ground clips, four iterations move the letters instead.
//
// A region of the artwork that is too like the background is first lifted away from it. The
// region's border decides: one that other colours enclose already reads as a hole, and is left.

#include "picture/tones.h"

#include <algorithm>
#include <array>
#include <functional>
#include <optional>
#include <ranges>
#include <span>
#include <utility>
#include <vector>

#include "base/portable_math.h"
#include "raster/blend.h"

namespace letterstrings {
namespace {

/// Works a function out once for each group of colours that are a few levels apart, which spares a
/// photograph nearly all of the work. It takes straight colours.
template <typename Result>
class ColorMemo {
 public:
  explicit ColorMemo(std::function<Result(Color)> function)
      : function_(std::move(function)), results_(std::size_t{1} << 15) {}

  Result operator()(Color color) {
    std::optional<Result>& known = results_[color.r >> 3 << 10 | color.g >> 3 << 5 | color.b >> 3];
    const auto level = [](int value) { return static_cast<std::uint8_t>((value >> 3) * 255 / 31); };
    if (!known) known = function_({level(color.r), level(color.g), level(color.b), 255});
    return *known;
  }

 private:
  std::function<Result(Color)> function_;
  std::vector<std::optional<Result>> results_;
};

enum class Stuff : std::uint8_t { kClear, kVanishing, kVisible };

enum class Lift : std::uint8_t {
  kNone,
  kJustEnough,  ///< Other colours lie on the part, and must still show.
  kFully,       ///< The part stands by itself, as a wordmark does.
  kEverywhere,  ///< The part is most of a gradient, all of whose faint colours must move with it.
};

/// Finds the parts to lift, on a grid of samples.
class PartJudge {
 public:
  /// A part is a region of the colours for which `is_lost` holds.
  PartJudge(const Image& artwork, ColorMemo<bool>& is_lost, bool only_free_parts)
      : artwork_(&artwork),
        only_free_parts_(only_free_parts),
        step_(std::max(artwork.width(), artwork.height()) / kSamplesPerSide + 1),
        stuff_({(artwork.width() - 1) / step_ + 1, (artwork.height() - 1) / step_ + 1}),
        lifts_(stuff_.size()) {
    Coverage lost(stuff_.size());
    for (int y = 0; y < stuff_.height(); ++y) {
      for (int x = 0; x < stuff_.width(); ++x) {
        const Color color = sample(x, y);
        if (color.a < 128) continue;
        ++area_;
        lost.row(y)[x] = static_cast<std::uint8_t>(is_lost(color));
        stuff_.row(y)[x] = lost.row(y)[x] != 0 ? Stuff::kVanishing : Stuff::kVisible;
      }
    }
    for_each_region(std::move(lost), [&](const Region& region) { mark(region, judge(region)); });
  }

  [[nodiscard]] bool lifts_any() const { return greatest_ != Lift::kNone; }

  /// For a pixel of the artwork.
  [[nodiscard]] Lift at(int x, int y) const {
    return greatest_ == Lift::kEverywhere ? greatest_ : lifts_.row(y / step_)[x / step_];
  }

 private:
  static constexpr int kSamplesPerSide = 500;

  /// A part's outline in samples, by what lies beside it.
  struct Border {
    double exposed = 0;
    double enclosed = 0;
    double blended = 0;  ///< The part of `enclosed` where the colour hardly changes.
  };

  [[nodiscard]] Color sample(int x, int y) const {
    return straight(artwork_->row(y * step_)[std::ptrdiff_t{x} * step_]);
  }

  [[nodiscard]] Border border_of(const Region& region) const {
    constexpr int kMostBlendedLevels = 10;
    Border border;
    for_each_pixel(region, [&](int x, int y) {
      for (const auto& [u, v] : {std::pair{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}}) {
        const Stuff beside = stuff_.box().contains(u, v) ? stuff_.row(v)[u] : Stuff::kClear;
        if (beside == Stuff::kClear) ++border.exposed;
        if (beside != Stuff::kVisible) continue;
        ++border.enclosed;
        if (color_difference(sample(x, y), sample(u, v)) <= kMostBlendedLevels) ++border.blended;
      }
    });
    return border;
  }

  [[nodiscard]] bool has_many_colors(const Region& region) const {
    constexpr int kMostMeanLevels = 40;  // From the region's mean colour.
    std::array<std::int64_t, 3> sum{};
    for_each_pixel(region, [&](int x, int y) {
      const Color color = sample(x, y);
      sum = {sum[0] + color.r, sum[1] + color.g, sum[2] + color.b};
    });
    const auto level = [&](int channel) {
      return static_cast<std::uint8_t>(sum[channel] / region.area);
    };
    const Color mean{level(0), level(1), level(2), 255};
    std::int64_t levels = 0;
    for_each_pixel(region, [&](int x, int y) { levels += color_difference(sample(x, y), mean); });
    return levels > kMostMeanLevels * region.area;
  }

  [[nodiscard]] Lift judge(const Region& region) const {
    // Shares of the part's outline that the background touches.
    constexpr double kInside = 0.15;
    constexpr double kMostlyFree = 0.7;
    constexpr double kFree = 0.95;
    constexpr double kMostOutlineWidth = 0.03;  // As a share of the artwork's longer side.
    const auto [exposed, enclosed, blended] = border_of(region);
    const double share = exposed / (exposed + enclosed);
    // Lifting would bleach a picture of many colours. Its keyline will show it instead.
    if (only_free_parts_ && has_many_colors(region)) return Lift::kNone;
    if (share > kFree) return Lift::kFully;
    if (only_free_parts_)
      return share > kMostlyFree || 4 * region.area > 3 * area_ ? Lift::kJustEnough : Lift::kNone;
    if (share < kInside) return Lift::kNone;
    if (2 * blended > enclosed) return 2 * region.area > area_ ? Lift::kEverywhere : Lift::kNone;
    const double width = 2 * static_cast<double>(region.area) / (exposed + enclosed);
    const bool is_outline = share < kMostlyFree &&
                            width < kMostOutlineWidth * std::max(stuff_.width(), stuff_.height());
    return is_outline ? Lift::kNone : Lift::kJustEnough;
  }

  /// Marks the samples round the region too, since its edge lies between them.
  void mark(const Region& region, Lift lift) {
    greatest_ = std::max(greatest_, lift);
    if (lift == Lift::kNone) return;
    for (const auto [y, left, right] : region.runs) {
      const PixelBox near = PixelBox{left, y, right, y + 1}.grown(2).clipped(lifts_.box());
      for (int row = near.top; row < near.bottom; ++row)
        std::fill(lifts_.row(row) + near.left, lifts_.row(row) + near.right, lift);
    }
  }

  const Image* artwork_;
  bool only_free_parts_;
  int step_;  ///< Pixels from sample to sample.
  Plane<Stuff> stuff_;
  Plane<Lift> lifts_;
  Lift greatest_ = Lift::kNone;
  std::int64_t area_ = 0;  ///< In samples.
};

/// The Oklab lightness above which letters are darker than their ground. It lies where the artwork
/// has least colour, so that a gradient does not change its letters half way.
double turning_lightness(const Image& artwork) {
  constexpr int kSteps = 50;
  constexpr int kLowest = 19;
  constexpr int kBest = 31;
  constexpr int kHighest = 38;
  constexpr int kStride = 7;  // Pixels from sample to sample.
  ColorMemo<int> step_of(
      [](Color color) { return round_to_int(to_oklab(color).lightness * kSteps); });
  std::array<double, kSteps + 1> counts{};
  double total = 0;
  for (int y = 0; y < artwork.height(); y += kStride) {
    for (int x = 0; x < artwork.width(); x += kStride) {
      if (artwork.row(y)[x].a < 128) continue;
      ++counts[step_of(straight(artwork.row(y)[x]))];
      ++total;
    }
  }
  const auto cost = [&](int step) {
    return counts[step - 1] + counts[step] + counts[step + 1] +
           0.002 * total * std::abs(step - kBest);
  };
  return *std::ranges::min_element(std::views::iota(kLowest, kHighest + 1), {}, cost) /
         double{kSteps};
}

struct TonePair {
  Color ground;
  Color letters;
};

/// The ground makes up for the letters, channel by channel, within the limits of sRGB.
TonePair with_letters_at(double lightness, Color color, double coverage) {
  const Oklab lab = to_oklab(color);
  const Color letters = to_color({lightness, lab.a, lab.b});
  LevelShift shift = shift_between(letters, color);
  for (int& levels : shift) levels = round_to_int(levels * coverage / (1 - coverage));
  return {shifted(color, shift), letters};
}

TonePair tones_for(Color color, double turning, double coverage) {
  // In Oklab's lightness. Where the ground cannot make up for the letters, they stay closer to it.
  constexpr double kGap = 0.27;
  constexpr double kLeastGap = 0.22;
  constexpr double kDarkestLightLetters = 0.44;  // Darker letters would not show on a phone.
  const double own = to_oklab(color).lightness;
  const double sense = own > turning ? -1 : 1;
  double lightness = own + sense * kGap * (1 - coverage);
  TonePair pair;
  for (int round = 0; round < 4; ++round) {
    if (sense > 0) lightness = std::max(lightness, kDarkestLightLetters);
    pair = with_letters_at(lightness, color, coverage);
    const double ground = to_oklab(pair.ground).lightness;
    const double made_up = std::min(std::abs(ground - own) / (kGap * coverage + 1e-9), 1.0);
    const double gap = mix(kLeastGap, kGap, made_up * made_up);
    lightness += (1 - coverage) * (ground + sense * gap - lightness);
  }
  return pair;
}

Image recolored(Image artwork, const std::function<Color(Color)>& change) {
  ColorMemo<LevelShift> shift_for([&](Color color) { return shift_between(color, change(color)); });
  Color before;
  Color after;
  for (Color& pixel : std::span(artwork.row(0), artwork.row(artwork.height()))) {
    if (pixel != std::exchange(before, pixel)) {
      const Color own = straight(pixel);
      after = premultiplied(shifted(own, shift_for(own)));
    }
    pixel = after;
  }
  return artwork;
}

}  // namespace

LevelShift shift_between(Color from, Color to) {
  return {to.r - from.r, to.g - from.g, to.b - from.b};
}

Color shifted(Color color, const LevelShift& shift) {
  const auto level = [](int value) { return static_cast<std::uint8_t>(std::clamp(value, 0, 255)); };
  return {level(color.r + shift[0]), level(color.g + shift[1]), level(color.b + shift[2]), color.a};
}

bool vanishes(Color color, Color background) {
  constexpr double kNear = 0.12;
  constexpr double kDarkest = 0.2;  // On a screen, all darker colours look alike.
  const Oklab a = to_oklab(color);
  const Oklab b = to_oklab(background);
  return background.a >= 128 &&
         length({length({a.a - b.a, a.b - b.b}),
                 std::max(a.lightness, kDarkest) - std::max(b.lightness, kDarkest)}) < kNear;
}

bool is_faint(Color color, Color background) {
  constexpr double kLeastVividChroma = 0.08;
  return background.a >= 128 && contrast(opaque(color), background) < 3 &&
         (luma(background) < 128 || to_oklab(color).chroma() < kLeastVividChroma);
}

namespace {

void lift_parts(Image& artwork, Color background, bool (*is_lost_on)(Color, Color),
                bool only_free_parts) {
  constexpr double kLeastContrast = 3.4;  // 3:1, and a little for what the two tones may lose.
  ColorMemo<bool> is_lost([=](Color color) { return is_lost_on(color, background); });
  const PartJudge judge(artwork, is_lost, only_free_parts);
  if (!judge.lifts_any()) return;
  ColorMemo<Color> enough([=](Color color) { return lifted(color, background, kLeastContrast); });
  ColorMemo<Color> fully([=](Color color) {
    // A reversed logo is pure white, which goes with words of any tint.
    const Color plain = standing_out(color, background, kLeastContrast);
    return plain == kPlainLight ? Color::from_hex(0xffffff) : plain;
  });
  for (int y = 0; y < artwork.height(); ++y) {
    for (int x = 0; x < artwork.width(); ++x) {
      Color& pixel = artwork.row(y)[x];
      const Lift lift = pixel.a == 0 ? Lift::kNone : judge.at(x, y);
      if (lift == Lift::kNone) continue;
      const Color own = straight(pixel);
      const bool moves = lift == Lift::kEverywhere
                             ? contrast(opaque(own), background) < kLeastContrast
                             : is_lost(own);
      const Color to = lift == Lift::kFully ? fully(own) : enough(own);
      if (moves) pixel = premultiplied({to.r, to.g, to.b, pixel.a});
    }
  }
}

/// A logo of many colours keeps them, and so does a vivid one on a light background. If hardly any
/// of it then has 3:1, as with yellow on white, it gets a fine line along its outline in a tone
/// that has.
void add_keyline(Image& artwork, Color background) {
  constexpr double kLeastContrast = 3.2;
  constexpr int kLeastStrongPercent = 12;
  constexpr double kWidth = 0.007;  // As a share of the side of a square as large as the artwork.
  ColorMemo<bool> is_strong([=](Color color) { return contrast(color, background) >= 3; });
  std::int64_t area = 0;
  std::int64_t strong = 0;
  for (const Color pixel : std::span(artwork.row(0), artwork.row(artwork.height()))) {
    if (pixel.a < 128) continue;
    ++area;
    strong += static_cast<int>(is_strong(straight(pixel)));
  }
  if (background.a < 128 || 100 * strong >= kLeastStrongPercent * area) return;
  const double width =
      std::max(1.0, kWidth * std::sqrt(double(artwork.width()) * artwork.height()));
  constexpr int kDirections = 16;
  std::array<std::pair<int, int>, kDirections> offsets;
  for (int i = 0; i < kDirections; ++i) {
    const Vec2 offset = portable::direction(portable::kTau * i / kDirections) * width;
    offsets[i] = {round_to_int(offset.x), round_to_int(offset.y)};
  }
  ColorMemo<Color> clearer([=](Color color) { return lifted(color, background, kLeastContrast); });
  const Image before = artwork;
  for (int y = 0; y < artwork.height(); ++y) {
    for (int x = 0; x < artwork.width(); ++x) {
      Color& pixel = artwork.row(y)[x];
      int least = pixel.a;
      for (const auto& [across, down] : offsets) {
        if (least == 0) break;
        least = before.box().contains(x + across, y + down)
                    ? std::min<int>(least, before.row(y + down)[x + across].a)
                    : 0;
      }
      if (least == pixel.a) continue;
      const Color own = straight(pixel);
      pixel = premultiplied(mix(faded(clearer(own), own.a / 255.0), own, double(least) / own.a));
    }
  }
}

}  // namespace

void lift_vanishing_parts(Image& artwork, Color background) {
  lift_parts(artwork, background, vanishes, /*only_free_parts=*/false);
  lift_parts(artwork, background, is_faint, /*only_free_parts=*/true);
  add_keyline(artwork, background);
}

Image toned(Image artwork, Tone tone, double coverage) {
  const double turning = turning_lightness(artwork);
  return recolored(std::move(artwork), [&](Color color) {
    const TonePair pair = tones_for(color, turning, coverage);
    return tone == Tone::kGround ? pair.ground : pair.letters;
  });
}

Image quietened(Image tone, Tone which, const Image& artwork, double least_stroke) {
  constexpr int kStrength = 166;  // Out of 255.
  constexpr int kFilled = 245;
  // On a grid of half a stroke, a thick part is one that fills a whole block of two squares by two.
  const auto squares = [&](int pixels) {
    return std::clamp(round_to_int(2 * pixels / least_stroke), 2, std::max(pixels, 2));
  };
  const Image coarse =
      resized(artwork, artwork.box(), {squares(artwork.width()), squares(artwork.height())});
  Image thick(coarse.size());
  for (int y = 0; y + 1 < coarse.height(); ++y) {
    for (int x = 0; x + 1 < coarse.width(); ++x) {
      if (std::min({coarse.row(y)[x].a, coarse.row(y)[x + 1].a, coarse.row(y + 1)[x].a,
                    coarse.row(y + 1)[x + 1].a}) < kFilled)
        continue;
      const PixelBox near = PixelBox{x, y, x + 2, y + 2}.grown(2).clipped(thick.box());
      for (int row = near.top; row < near.bottom; ++row)
        std::fill_n(thick.row(row) + near.left, near.width(), Color{.a = 255});
    }
  }
  const Image shares = resampled(thick, thick.box(), artwork.size());
  for (int y = 0; y < tone.height(); ++y) {
    for (int x = 0; x < tone.width(); ++x) {
      const int share = shares.row(y)[x].a;
      Color& pixel = tone.row(y)[x];
      pixel = crossfaded(artwork.row(y)[x], pixel, divide_by_255(kStrength * share));
      // Letters in the ground's own colour would still roughen its soft edge.
      if (which == Tone::kLetters) pixel = overlaid({}, pixel, share);
    }
  }
  return tone;
}

Image calmed(Image artwork) {
  constexpr int kMostGreySpread = 40;  // Between a colour's strongest channel and its weakest.
  constexpr double kSinking = 0.76;
  const auto spread = [](Color color) {
    return std::max({color.r, color.g, color.b}) - std::min({color.r, color.g, color.b});
  };
  const std::span pixels(artwork.row(0), artwork.row(artwork.height()));
  std::array<double, 3> sum{};
  double colored = 0;
  double grey = 0;
  for (const Color pixel : pixels) {
    if (pixel.a < 255) continue;
    const bool is_grey = spread(pixel) <= kMostGreySpread;
    ++(is_grey ? grey : colored);
    if (!is_grey) sum = {sum[0] + pixel.r, sum[1] + pixel.g, sum[2] + pixel.b};
  }
  if (grey >= colored || grey < 0.02 * colored) return artwork;
  const auto mean = [&](int channel) { return static_cast<std::uint8_t>(sum[channel] / colored); };
  const Color usual{mean(0), mean(1), mean(2), 255};
  for (Color& pixel : pixels) {
    // A detail's soft edge is less grey, and sinks less.
    const Color own = straight(pixel);
    const double greyness = 1 - smoothstep((spread(own) - kMostGreySpread) /
                                           (0.9 * std::max(spread(usual) - kMostGreySpread, 1)));
    if (pixel.a > 0 && greyness > 0)
      pixel = premultiplied(faded(mix(opaque(own), usual, kSinking * greyness), own.a / 255.0));
  }
  return artwork;
}

Image toned_for_reading(Image artwork) {
  constexpr double kLight = 0.98;
  constexpr double kDark = 0.24;
  const double turning = turning_lightness(artwork);
  return recolored(std::move(artwork), [&](Color color) {
    const Oklab lab = to_oklab(color);
    return to_color({lab.lightness > turning ? kDark : kLight, lab.a, lab.b});
  });
}

}  // namespace letterstrings
