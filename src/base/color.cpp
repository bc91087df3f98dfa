#include "base/color.h"

#include "base/portable_math.h"

namespace letterstrings {
namespace {

std::uint8_t mix_channel(double from, double to, double t) {
  return static_cast<std::uint8_t>(round_to_int(mix(from, to, t)));
}

double luminance(Color color) {
  // A cubic within 0.002 of the sRGB curve, so that no result depends on libm.
  const auto linear = [](double value) {
    const double c = value / 255;
    return c * (c * (c * 0.3053 + 0.6822) + 0.0125);
  };
  return 0.2126 * linear(color.r) + 0.7152 * linear(color.g) + 0.0722 * linear(color.b);
}

}  // namespace

Color mix(Color from, Color to, double t) {
  if (from.a == 0) from = faded(to, 0);
  if (to.a == 0) to = faded(from, 0);
  return {mix_channel(from.r, to.r, t), mix_channel(from.g, to.g, t), mix_channel(from.b, to.b, t),
          mix_channel(from.a, to.a, t)};
}

Color mix_premultiplied(Color from, Color to, double t) {
  const double alpha = mix(from.a, to.a, t);
  Color mixed = mix(from, to, from.a == to.a || alpha == 0 ? t : t * to.a / alpha);
  mixed.a = static_cast<std::uint8_t>(round_to_int(alpha));
  return mixed;
}

Color faded(Color color, double opacity) {
  color.a = mix_channel(0, color.a, std::clamp(opacity, 0.0, 1.0));
  return color;
}

double contrast(Color ink, Color background) {
  const double a = luminance(mix(background, ink, ink.a / 255.0)) + 0.05;
  const double b = luminance(background) + 0.05;
  return std::max(a, b) / std::min(a, b);
}

std::string to_hex(Color color) {
  if (color == Color{}) return "transparent";
  const std::string rgb = fmt::format("#{:02x}{:02x}{:02x}", color.r, color.g, color.b);
  return color.a == 255 ? rgb : fmt::format("{}{:02x}", rgb, color.a);
}

namespace {

using Triple = std::array<double, 3>;

/// The light of each level of sRGB.
const std::array<double, 256>& linear_levels() {
  static const auto levels = [] {
    std::array<double, 256> light{};
    for (int level = 0; level < 256; ++level) {
      const double value = level / 255.0;
      const double base = (value + 0.055) / 1.055;
      light[level] =
          value <= 0.04045 ? value / 12.92 : base * base * portable::root(base * base, 5);
    }
    return light;
  }();
  return levels;
}

std::uint8_t nearest_level(double light) {
  const auto& levels = linear_levels();
  const auto above = std::lower_bound(levels.begin() + 1, levels.end() - 1, light);
  return static_cast<std::uint8_t>(above - levels.begin() -
                                   (*above - light > light - *(above - 1) ? 1 : 0));
}

Triple linear_rgb(const Oklab& lab) {
  const auto cone = [&](double a, double b) {
    const double root = lab.lightness + a * lab.a + b * lab.b;
    return root * root * root;
  };
  const double l = cone(0.3963377774, 0.2158037573);
  const double m = cone(-0.1055613458, -0.0638541728);
  const double s = cone(-0.0894841775, -1.2914855480);
  return {4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s,
          -1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s,
          -0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s};
}

}  // namespace

double Oklab::chroma() const { return length({a, b}); }

Oklab to_oklab(Color color) {
  const auto& light = linear_levels();
  const auto cone = [&](double r, double g, double b) {
    return portable::cube_root(r * light[color.r] + g * light[color.g] + b * light[color.b]);
  };
  const double l = cone(0.4122214708, 0.5363325363, 0.0514459929);
  const double m = cone(0.2119034982, 0.6806995451, 0.1073969566);
  const double s = cone(0.0883024619, 0.2817188376, 0.6299787005);
  return {0.2104542553 * l + 0.7936177850 * m - 0.0040720468 * s,
          1.9779984951 * l - 2.4285922050 * m + 0.4505937099 * s,
          0.0259040371 * l + 0.7827717662 * m - 0.8086757660 * s};
}

Color to_color(Oklab lab) {
  lab.lightness = std::clamp(lab.lightness, 0.0, 1.0);
  const auto with_share = [&](double share) {
    return linear_rgb({lab.lightness, lab.a * share, lab.b * share});
  };
  const auto fits = [](const Triple& rgb) {
    return std::all_of(rgb.begin(), rgb.end(),
                       [](double light) { return light > -1e-4 && light < 1.001; });
  };
  double share = fits(with_share(1)) ? 1 : 0;
  for (int halving = 1; share < 1 && halving <= 10; ++halving) {
    const double more = share + 1.0 / (1 << halving);
    if (fits(with_share(more))) share = more;
  }
  return clipped_color({lab.lightness, lab.a * share, lab.b * share});
}

Color clipped_color(const Oklab& lab) { return color_of_light(linear_rgb(lab)); }

Color color_of_light(const Triple& rgb) {
  return {nearest_level(rgb[0]), nearest_level(rgb[1]), nearest_level(rgb[2]), 255};
}

Color standing_out(Color color, Color background, double least) {
  if (background.a < 128 || contrast(color, background) >= least) return color;
  const Color plain = std::ranges::max({kPlainDark, kPlainLight}, {},
                                       [&](Color each) { return contrast(each, background); });
  constexpr double kEasyToRead = 4.5;
  constexpr double kMostGreyChroma = 0.04;
  constexpr double kLightnessStep = 0.02;
  Oklab lab = to_oklab(color);
  while (lab.chroma() > kMostGreyChroma && lab.lightness > 0 && lab.lightness < 1) {
    lab.lightness += plain == kPlainLight ? kLightnessStep : -kLightnessStep;
    if (contrast(to_color(lab), background) >= kEasyToRead) return to_color(lab);
  }
  return plain;
}

Color lifted(Color color, Color background, double least) {
  if (background.a < 128 || contrast(color, background) >= least) return color;
  const Oklab lab = to_oklab(color);
  double faint = lab.lightness;
  double clear = contrast(kPlainLight, background) > contrast(kPlainDark, background) ? 1 : 0;
  for (int halving = 0; halving < 8; ++halving) {
    const double middle = (faint + clear) / 2;
    (contrast(to_color({middle, lab.a, lab.b}), background) < least ? faint : clear) = middle;
  }
  return to_color({clear, lab.a, lab.b});
}

double color_distance(Color a, Color b) {
  const Oklab x = to_oklab(a);
  const Oklab y = to_oklab(b);
  return length({length({x.a - y.a, x.b - y.b}), x.lightness - y.lightness});
}

Color marker_color(std::optional<Color> wanted, std::initializer_list<Color> others) {
  constexpr double kPlainlyUnlike = 0.18;
  std::vector<Color> choices = {kPlainLight, kPlainDark};
  if (wanted) choices.insert(choices.begin(), *wanted);
  return std::ranges::max(choices, {}, [&](Color choice) {
    double least = kPlainlyUnlike;
    for (const Color other : others) least = std::min(least, color_distance(choice, other));
    return least;
  });
}

bool Paint::opaque() const {
  return std::all_of(colors.begin(), colors.end(), [](Color c) { return c.a == 255; });
}

Paint::Between Paint::locate(double t) const {
  const std::size_t spans = colors.size() - 1;
  if (stops.empty()) {
    const double along = t * static_cast<double>(spans);
    const std::size_t first = std::min(static_cast<std::size_t>(along), spans - 1);
    return {first, along - static_cast<double>(first)};
  }
  const std::size_t next = std::upper_bound(stops.begin(), stops.end(), t) - stops.begin();
  if (next == 0) return {0, 0};
  if (next > spans) return {spans - 1, 1};
  return {next - 1, (t - stops[next - 1]) / (stops[next] - stops[next - 1])};
}

Color Paint::at(double t) const {
  if (colors.size() == 1) return colors.front();
  const auto [first, share] = locate(t);
  return mix_premultiplied(colors[first], colors[first + 1], share);
}

}  // namespace letterstrings
