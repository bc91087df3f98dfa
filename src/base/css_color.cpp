#include "base/css_color.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "base/css_color_names.h"
#include "base/names.h"
#include "base/numbers.h"
#include "base/oklab.h"
#include "base/portable_math.h"
#include "base/strings.h"

namespace letterstrings {
namespace {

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

std::uint8_t level_of(double share) {
  return static_cast<std::uint8_t>(round_to_int(255 * std::clamp(share, 0.0, 1.0)));
}

/// The numbers between a function's brackets.
class Components {
 public:
  Components(std::string_view inside, std::string_view whole, const Place& place)
      : words_(split(inside, ",/ \t\n")), whole_(whole), place_(&place) {
    if (words_.size() != 3 && words_.size() != 4)
      refuse(place, "{} needs three numbers, and may have an opacity", in_quotes(whole));
  }

  /// A plain number is divided by `full`, which is thus the same as 100%.
  [[nodiscard]] double share(std::size_t index, double full) const {
    return std::clamp(to_share(words_[index]).value_or(number(index) / full), -10.0, 10.0);
  }
  /// From 0 to 360.
  [[nodiscard]] double hue(std::size_t index) const {
    const std::optional<double> angle = to_angle(words_[index]);
    return std::fmod(std::fmod(angle ? *angle : number(index), 360) + 360, 360);
  }
  [[nodiscard]] std::uint8_t alpha() const {
    return words_.size() == 4 ? level_of(share(3, 1)) : 255;
  }

 private:
  [[nodiscard]] double number(std::size_t index) const {
    const std::string& word = words_[index];
    const std::optional<double> value =
        word == "none" ? 0 : to_number(word.substr(0, word.size() - (word.ends_with('%') ? 1 : 0)));
    if (!value) refuse(*place_, "{} in {} is not a number", in_quotes(word), in_quotes(whole_));
    return *value;
  }

  std::vector<std::string> words_;
  std::string_view whole_;
  const Place* place_;
};

Color from_rgb(const Components& of) {
  return {level_of(of.share(0, 255)), level_of(of.share(1, 255)), level_of(of.share(2, 255))};
}

/// A hue's channels swing between two levels, each a third of a turn after the last.
Color between_levels(double hue, double low, double high) {
  const auto channel = [&](double peak) {
    const double away = std::abs(std::fmod(hue - peak + 540, 360) - 180);
    return level_of(mix(low, high, std::clamp(2 - away / 60, 0.0, 1.0)));
  };
  return {channel(0), channel(120), channel(240)};
}

Color from_hsl(const Components& of) {
  const double lightness = std::clamp(of.share(2, 100), 0.0, 1.0);
  const double swing = std::clamp(of.share(1, 100), 0.0, 1.0) * std::min(lightness, 1 - lightness);
  return between_levels(of.hue(0), lightness - swing, lightness + swing);
}

Color from_hwb(const Components& of) {
  const double white = std::max(of.share(1, 100), 0.0);
  const double black = std::max(of.share(2, 100), 0.0);
  const double sum = std::max(white + black, 1.0);
  return between_levels(of.hue(0), white / sum, 1 - black / sum);
}

constexpr double kFullChroma = 0.4;

Color from_oklab(const Components& of) {
  return clipped_color({std::clamp(of.share(0, 1), 0.0, 1.0),
                        of.share(1, kFullChroma) * kFullChroma,
                        of.share(2, kFullChroma) * kFullChroma});
}

Color from_oklch(const Components& of) {
  const Vec2 tint = portable::direction(portable::radians(of.hue(2))) *
                    (std::max(of.share(1, kFullChroma), 0.0) * kFullChroma);
  return clipped_color({std::clamp(of.share(0, 1), 0.0, 1.0), tint.x, tint.y});
}

constexpr auto kFunctions = std::to_array<Named<Color (*)(const Components&)>>({
    {"rgb", from_rgb},
    {"rgba", from_rgb},
    {"hsl", from_hsl},
    {"hsla", from_hsl},
    {"hwb", from_hwb},
    {"oklab", from_oklab},
    {"oklch", from_oklch},
});

Color read_function(const std::string& word, const Place& place) {
  const std::size_t open = word.find('(');
  const auto convert = row_named(word.substr(0, open), kFunctions, "colour function", place).value;
  if (!word.ends_with(')')) refuse(place, "{} lacks its closing bracket", in_quotes(word));
  const Components components(word.substr(open + 1, word.size() - open - 2), word, place);
  Color color = convert(components);
  color.a = components.alpha();
  return color;
}

}  // namespace

bool is_color_function(std::string_view name) {
  return std::ranges::any_of(kFunctions, [&](const auto& row) { return row.name == name; });
}

std::string css_value(std::string_view text) {
  text = trimmed(text);
  if (text.ends_with(';')) text.remove_suffix(1);
  return lower_case(trimmed(text.substr(text.find(':') + 1)));
}

std::vector<std::string> css_words(std::string_view text) {
  std::string marked(text);
  int depth = 0;
  for (char& c : marked) {
    depth += static_cast<int>(c == '(') - static_cast<int>(c == ')');
    if (c == '\n') c = ' ';
    if (depth <= 0 && (c == ',' || c == ' ' || c == '\t')) c = '\n';
  }
  return split(marked, "\n");
}

std::optional<double> to_angle(std::string_view word) {
  constexpr auto kDegreesIn = std::to_array<Named<double>>(
      {{"deg", 1}, {"grad", 0.9}, {"rad", 180 / portable::kPi}, {"turn", 360}});
  for (const auto& [unit, degrees] : kDegreesIn) {
    if (!word.ends_with(unit)) continue;
    const std::optional<double> count = to_number(word.substr(0, word.size() - unit.size()));
    return count && std::isfinite(*count * degrees) ? std::optional(*count * degrees)
                                                    : std::nullopt;
  }
  return std::nullopt;
}

std::optional<double> to_share(std::string_view word) {
  const std::optional<double> percent =
      word.ends_with('%') ? to_number(word.substr(0, word.size() - 1)) : std::nullopt;
  return percent ? std::optional(*percent / 100) : std::nullopt;
}

std::string share_text(double share) { return fmt::format("{:.12g}%", share * 100); }

Color read_color(std::string_view text, const Place& place) {
  const std::string word = css_value(text);
  if (word == "transparent" || word == "none") return {};
  if (word.find('(') != std::string::npos) return read_function(word, place);
  for (const auto& [name, rgb] : kCssColors) {
    if (name == word) return Color::from_hex(rgb);
  }
  if (word.starts_with("0x")) {
    if (const auto color = from_hex_digits(word.substr(2)); color && word.size() == 8)
      return *color;
    refuse(place,
           "{} must have six digits, since programs differ on where the opacity goes; write "
           "#rrggbbaa to give one",
           in_quotes(text));
  }
  // The # is optional, because an unquoted one starts a comment in a shell.
  if (const auto color = from_hex_digits(word.substr(word.starts_with('#') ? 1 : 0))) return *color;
  const std::string hint = suggestion(word, names_of(kCssColors));
  refuse(place, "unknown colour {}{}", in_quotes(text),
         hint.empty() ? "; use hex such as #1e90ff, or a CSS name" : hint);
}

}  // namespace letterstrings
