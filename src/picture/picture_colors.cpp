#include "picture/picture_colors.h"

#include <algorithm>
#include <bit>

namespace letterstrings {

std::vector<Oklab> tones_of(std::span<const Mark> cells) {
  std::vector<Oklab> tones;
  for (std::size_t i = 0; i < cells.size(); i += cells.size() / 3000 + 1) {
    if (cells[i].picture_color.a > 0) tones.push_back(to_oklab(cells[i].picture_color));
  }
  return tones;
}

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

}  // namespace letterstrings
