// Decides which connected regions of a picture belong to its shape. A threshold cannot tell a
// translucent part from a shadow or a glow, since they are equally faint. Their edges differ: a
// part ends in a sharp step, and a shadow fades away. So we find plateaus, where a faint strength
// is nearly constant, probe outwards from each border pixel, and keep those that mostly end in a
// step. Specks are found by growing a box from the large regions, which takes in every small one
// near it. What is never taken in is a speck.

#include "shape/regions.h"

#include <algorithm>
#include <array>

namespace letterstrings {
namespace {

struct Offset {
  int x = 0;
  int y = 0;
};

constexpr std::array<Offset, 4> kDirections = {{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};

int longer_side(const PixelBox& box) { return std::max(box.width(), box.height()); }

/// Looks for plateaus, where a faint strength changes only slowly, and at how each of them ends.
class FaintPartFinder {
 public:
  FaintPartFinder(const Coverage& strength, int strong)
      : strength_(&strength), strong_(strong), plateaus_(strength.size()) {
    PixelBox seen;
    for (int y = 0; y < strength.height(); ++y) {
      for (int x = 0; x < strength.width(); ++x) {
        if (strength.row(y)[x] >= kLeastStrength) seen = joined(seen, {x, y, x + 1, y + 1});
      }
    }
    side_ = longer_side(seen);
    reach_ = std::max({1, side_ / kReachesPerSide, blur_in(seen)});
    for (int y = seen.top; y < seen.bottom; ++y) {
      for (int x = seen.left; x < seen.right; ++x)
        plateaus_.row(y)[x] = static_cast<std::uint8_t>(is_plateau(x, y));
    }
  }

  [[nodiscard]] const Coverage& plateaus() const { return plateaus_; }

  /// Whether a plateau belongs to a part with an outline.
  [[nodiscard]] bool is_part(const Region& region) const {
    constexpr int kLeastSide = 4;  // In reaches. A smaller plateau is an accident of noise.
    if (region.area < std::int64_t{kLeastSide} * kLeastSide * reach_ * reach_) return false;
    int least = strong_;
    int most = 0;
    double sum = 0;
    double sum_at_drops = 0;
    std::int64_t border = 0;
    std::int64_t drops = 0;
    std::int64_t fades = 0;
    std::int64_t beside_strong = 0;
    for_each_pixel(region, [&](int x, int y) {
      const int own = at(x, y);
      least = std::min(least, own);
      most = std::max(most, own);
      sum += own;
      if (!is_border(x, y)) return;
      const Ending ending = ending_at(x, y);
      ++border;
      beside_strong += static_cast<int>(is_beside_strong(x, y));
      drops += static_cast<int>(ending == Ending::kDrop);
      fades += static_cast<int>(ending == Ending::kFade);
      if (ending == Ending::kDrop) sum_at_drops += own;
    });
    // A sliver that runs along a strong part is that part's shadow, however sharp it is.
    if (2 * region.area * kSliversPerSide < border * side_ && 4 * beside_strong > border)
      return false;
    const bool hardly_fades = 10 * fades < border;
    // Inside stronger parts, a pane is even and a glow is not. An even page is only the surround.
    if (10 * drops < border)
      return hardly_fades && most - least <= tolerance(most) && region.box != strength_->box();
    // A part may fade out at one end. A shadow that was cut off drops only where it is faintest.
    return hardly_fades ||
           (2 * drops > fades && sum_at_drops / double(drops) > 0.75 * sum / double(region.area));
  }

  /// Marks a plateau in `parts`, and then its rim as far as half way down.
  void mark_with_rim(const Region& region, Coverage& parts) const {
    const int rim = reach_ + 1;
    for_each_pixel(region, [&](int x, int y) {
      parts.row(y)[x] = 1;
      if (!is_border(x, y)) return;
      const PixelBox near = parts.box().clipped({x - rim, y - rim, x + rim + 1, y + rim + 1});
      for (int v = near.top; v < near.bottom; ++v) {
        for (int u = near.left; u < near.right; ++u) {
          if (2 * at(u, v) >= at(x, y)) parts.row(v)[u] = 1;
        }
      }
    });
  }

 private:
  enum class Ending {
    kDrop,  ///< At an outline, with something fainter beyond.
    kRise,  ///< Against something stronger.
    kFade,
  };

  static constexpr int kLeastStrength = 15;    ///< Out of 255. Anything fainter is hardly seen.
  static constexpr int kReachesPerSide = 500;  ///< An outline is about one reach wide.
  static constexpr int kSliversPerSide = 40;

  static int tolerance(int strength) { return std::max(3, strength / 5); }

  /// Beyond the picture's edges, the nearest pixel counts.
  [[nodiscard]] int at(int x, int y) const {
    return strength_->row(
        std::clamp(y, 0, strength_->height() - 1))[std::clamp(x, 0, strength_->width() - 1)];
  }

  /// The width in pixels of the strong parts' outlines, which is over one in an enlarged picture.
  [[nodiscard]] int blur_in(const PixelBox& box) const {
    constexpr int kMostBlur = 4;
    constexpr int kLeastBlursPerSide = 100;
    std::vector<std::uint8_t> steps;
    for (int y = box.top; y < box.bottom; ++y) {
      for (int x = box.left; x < box.right; ++x) {
        const int own = strength_->row(y)[x];
        for (const int next : {at(x + 1, y), at(x, y + 1)}) {
          if ((own < strong_) != (next < strong_))
            steps.push_back(static_cast<std::uint8_t>(std::abs(next - own)));
        }
      }
    }
    if (steps.empty()) return 1;
    const auto steep = steps.begin() + 3 * std::ssize(steps) / 4;
    std::ranges::nth_element(steps, steep);
    return std::min({2 * strong_ / *steep, kMostBlur, longer_side(box) / kLeastBlursPerSide});
  }

  [[nodiscard]] bool is_plateau(int x, int y) const {
    const int own = strength_->row(y)[x];
    return own >= kLeastStrength && own < strong_ &&
           std::ranges::all_of(kDirections, [&](Offset to) {
             return std::abs(at(x + to.x * reach_, y + to.y * reach_) - own) <= tolerance(own);
           });
  }

  [[nodiscard]] bool is_border(int x, int y) const {
    return std::ranges::any_of(kDirections, [&](Offset to) {
      return plateaus_.box().contains(x + to.x, y + to.y) && plateaus_.row(y + to.y)[x + to.x] == 0;
    });
  }

  [[nodiscard]] bool is_beside_strong(int x, int y) const {
    return std::ranges::any_of(kDirections, [&](Offset to) {
      return at(x + 3 * to.x * reach_, y + 3 * to.y * reach_) >= strong_;
    });
  }

  [[nodiscard]] Ending ending_at(int x, int y) const {
    constexpr int kSteps = 4;
    const int own = at(x, y);
    // Smoothing spreads an outline over up to three steps, so one of them takes over a third.
    const int sharp = own / 3;
    Ending ending = Ending::kFade;
    for (const Offset to : kDirections) {
      int before = own;
      for (int step = 1; step <= kSteps; ++step) {
        const int here = at(x + to.x * step * reach_, y + to.y * step * reach_);
        if (before - here > sharp) return Ending::kDrop;
        if (here >= strong_ || here - own > 2 * sharp) {
          if (here >= strong_ || here - before > sharp) ending = Ending::kRise;
          break;
        }
        before = here;
      }
    }
    return ending;
  }

  const Coverage* strength_;
  int strong_;
  int side_ = 0;   ///< The longer side of all that is seen, in pixels.
  int reach_ = 1;  ///< In pixels.
  Coverage plateaus_;
};

}  // namespace

std::optional<Coverage> faint_parts(const Coverage& strength, int strong,
                                    const std::function<bool(const Region&)>& wanted) {
  const FaintPartFinder finder(strength, strong);
  std::optional<Coverage> parts;
  for_each_region(finder.plateaus(), [&](const Region& region) {
    if (!wanted(region) || !finder.is_part(region)) return;
    if (!parts) parts.emplace(strength.size());
    finder.mark_with_rim(region, *parts);
  });
  return parts;
}

PixelBox box_without_specks(const Image& image) {
  constexpr int kLargestPerSpeck = 10;  // The largest blot has at least this many times its area.
  constexpr int kSizesAway = 12;        // The dot of an i lies about one of its own sizes away.
  constexpr int kSidesPerGap = 25;      // Any blot within this share of the rest belongs to it.
  constexpr int kMostRounds = 32;       // A longer trail of dots is surely meant.
  struct Blot {
    PixelBox box;
    std::int64_t area;
  };
  Coverage painted(image.size());
  std::transform(image.row(0), image.row(image.height()), painted.row(0),
                 [](Color c) { return c.a; });
  std::vector<Blot> blots;
  std::int64_t largest = 0;
  for_each_region(std::move(painted), [&](const Region& region) {
    blots.push_back({region.box, region.area});
    largest = std::max(largest, region.area);
  });
  PixelBox box;
  const auto belongs = [&](const Blot& blot) {
    if (blot.area * kLargestPerSpeck > largest) return true;
    const int gap = std::max({blot.box.left - box.right, box.left - blot.box.right,
                              blot.box.top - box.bottom, box.top - blot.box.bottom});
    return !box.empty() &&
           gap <= std::max(kSizesAway * longer_side(blot.box), longer_side(box) / kSidesPerGap);
  };
  for (int round = 0; round < kMostRounds; ++round) {
    const auto taken = std::erase_if(blots, [&](const Blot& blot) {
      if (!belongs(blot)) return false;
      box = joined(box, blot.box);
      return true;
    });
    if (taken == 0) return box;
  }
  return painted_box(image);
}

}  // namespace letterstrings
