#include "picture/color_fit.h"

#include <algorithm>
#include <bit>

#include "picture/picture_colors.h"

namespace letterstrings {

ColorFit::ColorFit(std::span<const Mark> cells, Color ground, double gap)
    : ground_(to_oklab(ground).lightness), gap_(gap) {
  std::vector<Oklab> tones = tones_of(cells);
  if (ground.a < 128 || tones.empty()) return;
  direction_ = ground_ < 0.62 ? 1 : -1;
  // Thin strokes are dimmer on a dark ground than they are faint on a light one.
  if (direction_ > 0) gap_ = std::min(0.25 + gap_ / 2, (0.45 + gap_ / 2) * (1 - ground_));
  std::vector<double> clearances(tones.size());
  std::transform(tones.begin(), tones.end(), clearances.begin(),
                 [&](const Oklab& tone) { return clearance_of(tone); });
  std::sort(clearances.begin(), clearances.end());
  least_ = clearances[clearances.size() / 100];
}

double ColorFit::clearance_of(const Oklab& lab) const {
  return direction_ * (lab.lightness - ground_);
}

double ColorFit::least_clearance(const Oklab& lab) const {
  // White and black may stay nearer the ground, or they would turn into a grey of their own. Greys
  // have only their lightness to tell them apart, so they keep more of its differences.
  const double colorful = std::min(lab.chroma() / 0.08, 1.0);
  return gap_ * mix(0.75, 1, colorful) +
         mix(0.45, 0.2, colorful) * std::max(clearance_of(lab) - least_, 0.0);
}

Color ColorFit::operator()(Color color) {
  if (direction_ == 0) return color;
  // Colours within a few levels shift alike, which spares a photograph most of the work.
  const Color near{static_cast<std::uint8_t>(color.r | 3), static_cast<std::uint8_t>(color.g | 3),
                   static_cast<std::uint8_t>(color.b | 3), 255};
  const auto [entry, fresh] = shifts_.try_emplace(std::bit_cast<int>(near));
  if (fresh) {
    const Oklab lab = to_oklab(near);
    const double wanted = least_clearance(lab);
    if (least_ < gap_ && clearance_of(lab) < wanted) {
      const Color moved = to_color({ground_ + direction_ * wanted, lab.a, lab.b});
      entry->second = {moved.r - near.r, moved.g - near.g, moved.b - near.b};
    }
  }
  const auto shifted = [&, shift = entry->second](int level, int channel) {
    return static_cast<std::uint8_t>(std::clamp(level + shift[channel], 0, 255));
  };
  return {shifted(color.r, 0), shifted(color.g, 1), shifted(color.b, 2), color.a};
}

}  // namespace letterstrings
