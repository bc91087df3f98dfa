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

  [[nodiscard]] Lift judge(const Region& region) const {
    // Shares of the part's outline that the background touches.
    constexpr double kInside = 0.15;
    constexpr double kMostlyFree = 0.7;
    constexpr double kFree = 0.95;
    constexpr double kMostOutlineWidth = 0.03;  // As a share of the artwork's longer side.
    const auto [exposed, enclosed, blended] = border_of(region);
    const double share = exposed / (exposed + enclosed);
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
  ColorMemo<Color> fully(
      [=](Color color) { return standing_out(color, background, kLeastContrast); });
  for (int y = 0; y < artwork.height(); ++y) {
    for (int x = 0; x < artwork.width(); ++x) {
      Color& pixel = artwork.row(y)[x];
      const Lift lift = pixel.a == 0 ? Lift::kNone : judge.at(x, y);
      if (lift == Lift::kNone) continue;
      const Color own = straight(pixel);
      const bool moves = lift == Lift::kEverywhere
                             ? contrast({own.r, own.g, own.b, 255}, background) < kLeastContrast
                             : is_lost(own);
      const Color to = lift == Lift::kFully ? fully(own) : enough(own);
      if (moves) pixel = premultiplied({to.r, to.g, to.b, pixel.a});
    }
  }
}

}  // namespace

void lift_vanishing_parts(Image& artwork, Color background) {
  lift_parts(artwork, background, vanishes, /*only_free_parts=*/false);
  lift_parts(artwork, background, is_faint, /*only_free_parts=*/true);
}

Image toned(Image artwork, Tone tone, double coverage) {
  const double turning = turning_lightness(artwork);
  return recolored(std::move(artwork), [&](Color color) {
    const TonePair pair = tones_for(color, turning, coverage);
    return tone == Tone::kGround ? pair.ground : pair.letters;
  });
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
