#include "base/code_colors.h"

#include <span>

namespace letterstrings {

CodeColors::CodeColors(Color background, std::optional<Color> accent) {
  constexpr double kLeastContrast = 4.6;
  constexpr double kLeastChroma = 0.06;  // A greyer accent would be taken for plain code.
  // In the order of the roles.
  constexpr std::array<std::uint32_t, 10> kOnDark = {0xdfe3f2, 0xc7a2ff, 0x8fe0a8, 0xffc37a,
                                                     0x8ab4ff, 0x72dbe8, 0xff8fa3, 0x8f95ab,
                                                     0x8fe8a4, 0xff9c9c};
  constexpr std::array<std::uint32_t, 10> kOnLight = {0x23252e, 0x8a3ad6, 0x12793d, 0xb35400,
                                                      0x1b5fd1, 0x0b7488, 0xc4275f, 0x6d7280,
                                                      0x0f6b31, 0xb01e28};
  const bool is_dark =
      background.a < 128 || contrast(kPlainLight, background) > contrast(kPlainDark, background);
  std::ranges::transform(is_dark ? kOnDark : kOnLight, colors_.begin(), Color::from_hex);
  if (accent && to_oklab(*accent).chroma() >= kLeastChroma) {
    const auto hue_of = [](Color color) {
      return unit_or({to_oklab(color).a, to_oklab(color).b}, {});
    };
    const auto hues = std::span(colors_).first(static_cast<int>(CodeRole::kComment)).subspan(1);
    *std::ranges::min_element(hues, {}, [&](Color color) {
      return distance(hue_of(color), hue_of(*accent));
    }) = opaque(*accent);
  }
  if (background.a < 128) return;
  for (Color& color : colors_) color = lifted(color, background, kLeastContrast);
}

Paint CodeColors::as_ink() const {
  return {.style = Paint::Style::kPalette,
          .colors = {colors_.begin(), colors_.end()},
          .is_syntax = true};
}

}  // namespace letterstrings
