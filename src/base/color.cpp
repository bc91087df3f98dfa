#include "base/color.h"

#include <algorithm>

#include "base/geometry.h"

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

double contrast(Color ink, Color ground) {
  const double a = luminance(mix(ground, ink, ink.a / 255.0)) + 0.05;
  const double b = luminance(ground) + 0.05;
  return std::max(a, b) / std::min(a, b);
}

std::string to_hex(Color color) {
  if (color == Color{}) return "transparent";
  const std::string rgb = fmt::format("#{:02x}{:02x}{:02x}", color.r, color.g, color.b);
  return color.a == 255 ? rgb : fmt::format("{}{:02x}", rgb, color.a);
}

}  // namespace letterstrings
