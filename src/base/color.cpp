#include "base/color.h"

#include <algorithm>
#include <charconv>

#include "base/css_colors.h"
#include "base/geometry.h"
#include "base/names.h"
#include "base/strings.h"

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

std::optional<Color> from_hex_digits(std::string digits) {
  if (digits.size() == 3 || digits.size() == 4) {
    std::string doubled;
    for (const char digit : digits) doubled.append(2, digit);
    digits = doubled;
  }
  if (digits.size() == 6) digits += "ff";
  std::uint32_t rgba = 0;
  const char* end = digits.data() + digits.size();
  if (digits.size() != 8 || std::from_chars(digits.data(), end, rgba, 16).ptr != end) return {};
  Color color = Color::from_hex(rgba >> 8);
  color.a = static_cast<std::uint8_t>(rgba);
  return color;
}

}  // namespace

Color mix(Color from, Color to, double t) {
  return {mix_channel(from.r, to.r, t), mix_channel(from.g, to.g, t), mix_channel(from.b, to.b, t),
          mix_channel(from.a, to.a, t)};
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

Color read_color(std::string_view text, const Place& place) {
  const std::string word = lower_case(trimmed(text));
  if (word == "transparent") return {};
  for (const NamedColor& named : kCssColors) {
    if (named.name == word) return Color::from_hex(named.rgb);
  }
  // The # is optional, because an unquoted one starts a comment in a shell.
  if (const auto color = from_hex_digits(word.substr(word.starts_with('#') ? 1 : 0))) return *color;
  const std::string hint = suggestion(word, names_of(kCssColors));
  refuse(place, "unknown colour {}{}", in_quotes(text),
         hint.empty() ? "; use hex such as #1e90ff, or a CSS name" : hint);
}

std::string to_hex(Color color) {
  if (color == Color{}) return "transparent";
  const std::string rgb = fmt::format("#{:02x}{:02x}{:02x}", color.r, color.g, color.b);
  return color.a == 255 ? rgb : fmt::format("{}{:02x}", rgb, color.a);
}

}  // namespace letterstrings
