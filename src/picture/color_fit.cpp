#include "picture/color_fit.h"

#include <algorithm>
#include <bit>

namespace letterstrings {
namespace {

/// Of at most a few thousand of the cells that lie over the picture.
std::vector<Oklab> tones_of(std::span<const Mark> cells) {
  std::vector<Oklab> tones;
  for (std::size_t i = 0; i < cells.size(); i += cells.size() / 3000 + 1) {
    if (cells[i].picture_color.a > 0) tones.push_back(to_oklab(cells[i].picture_color));
  }
  return tones;
}

}  // namespace

bool is_plain_black_or_white(std::span<const Mark> cells) {
  const std::vector<Oklab> tones = tones_of(cells);
  const auto nearly_all = [&](double least, double most) {
    const auto count = std::count_if(tones.begin(), tones.end(), [&](const Oklab& tone) {
      return tone.chroma() < 0.03 && tone.lightness >= least && tone.lightness <= most;
    });
    // A JPEG's edges are grey.
    return double(count) >= 0.97 * double(tones.size());
  };
  return nearly_all(-1, 0.4) || nearly_all(0.88, 2);
}

std::vector<Color> chief_colors(std::span<const Mark> cells) {
  struct Family {
    Color color;
    Oklab tone;
    double weight = 0;
    double x = 0;  ///< Weighted.
  };
  std::vector<Family> families;
  double total = 0;
  for (std::size_t i = 0; i < cells.size(); i += cells.size() / 1000 + 1) {
    if (cells[i].picture_color.a == 0) continue;
    const Oklab tone = to_oklab(cells[i].picture_color);
    auto family = std::find_if(families.begin(), families.end(), [&](const Family& other) {
      return length({length({tone.a - other.tone.a, tone.b - other.tone.b}),
                     0.3 * (tone.lightness - other.tone.lightness)}) < 0.09;
    });
    if (family == families.end()) family = families.insert(family, {cells[i].picture_color, tone});
    if (tone.chroma() > family->tone.chroma() + 0.02)
      *family = {cells[i].picture_color, tone, family->weight, family->x};
    const double weight = tone.chroma() < 0.04 ? 0.01 : 1;
    family->weight += weight;
    family->x += weight * cells[i].home.x;
    total += weight;
  }
  std::stable_sort(families.begin(), families.end(),
                   [](const Family& a, const Family& b) { return a.weight > b.weight; });
  while (families.size() > 4 || (families.size() > 1 && families.back().weight < 0.08 * total))
    families.pop_back();
  std::stable_sort(families.begin(), families.end(), [](const Family& a, const Family& b) {
    return a.x / a.weight < b.x / b.weight;
  });
  std::vector<Color> colors(std::max<std::size_t>(families.size(), 1), Color::from_hex(0x808080));
  std::transform(families.begin(), families.end(), colors.begin(),
                 [](const Family& family) { return family.color; });
  return colors;
}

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
