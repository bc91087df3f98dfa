#include "settings/css.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <span>

#include "base/code_colors.h"
#include "base/color.h"
#include "base/portable_math.h"
#include "base/strings.h"
#include "base/typed.h"
#include "settings/css_color_names.h"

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

using Triple = std::array<double, 3>;
using Matrix = std::array<Triple, 3>;

Triple operator*(const Matrix& matrix, const Triple& column) {
  Triple product{};
  for (int row = 0; row < 3; ++row)
    product[row] =
        matrix[row][0] * column[0] + matrix[row][1] * column[1] + matrix[row][2] * column[2];
  return product;
}

// The figures are those of CSS Color 4. XYZ has the white D65, unless it is named for D50.
constexpr Matrix kSame = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
constexpr Matrix kXyzToSrgb = {{{3.2409699419, -1.5373831776, -0.4986107603},
                                {-0.9692436363, 1.8759675015, 0.0415550574},
                                {0.0556300797, -0.2039769589, 1.0569715142}}};
constexpr Matrix kSrgbToXyz = {{{0.4123907993, 0.3575843394, 0.1804807884},
                                {0.2126390059, 0.7151686788, 0.0721923154},
                                {0.0193308187, 0.1191947798, 0.9505321522}}};
constexpr Matrix kD50ToXyz = {{{0.9554734215, -0.0230984549, 0.0632592432},
                               {-0.0283697093, 1.0099953981, 0.0210414412},
                               {0.0123140149, -0.0205076493, 1.3303659262}}};
constexpr Matrix kP3ToXyz = {{{0.4865709486, 0.2656676932, 0.1982172852},
                              {0.2289745641, 0.6917385218, 0.0792869141},
                              {0, 0.0451133819, 1.0439443689}}};
constexpr Matrix kAdobeToXyz = {{{0.5766690429, 0.1855582379, 0.1882286462},
                                 {0.2973449753, 0.6273635663, 0.0752914585},
                                 {0.0270313614, 0.0706888525, 0.9913375368}}};
constexpr Matrix kRec2020ToXyz = {{{0.6369580483, 0.1446169036, 0.1688809752},
                                   {0.2627002120, 0.6779980715, 0.0593017165},
                                   {0, 0.0280726930, 1.0609850577}}};

/// A value from 0 to 1, to the power of a fraction.
double power(double value, int numerator, int denominator) {
  const double root = portable::root(value, denominator);
  double product = 1;
  for (int i = 0; i < numerator; ++i) product *= root;
  return product;
}

// Each turns a channel's value into its light.
double unchanged(double value) { return value; }
double srgb_curve(double value) {
  return value <= 0.04045 ? value / 12.92 : power((std::min(value, 1.0) + 0.055) / 1.055, 12, 5);
}
double adobe_curve(double value) { return power(std::clamp(value, 0.0, 1.0), 11, 5); }
double rec2020_curve(double value) {
  return value < 0.08124 ? value / 4.5 : power((std::min(value, 1.0) + 0.0993) / 1.0993, 20, 9);
}

/// A colour space that CSS's `color()` can name.
struct ColorSpace {
  std::string_view name;
  double (*light_of)(double);
  const Matrix* to_xyz;
};

constexpr auto kSpaces = std::to_array<ColorSpace>({
    {"srgb", srgb_curve, &kSrgbToXyz},
    {"srgb-linear", unchanged, &kSrgbToXyz},
    {"display-p3", srgb_curve, &kP3ToXyz},
    {"a98-rgb", adobe_curve, &kAdobeToXyz},
    {"rec2020", rec2020_curve, &kRec2020ToXyz},
    {"xyz", unchanged, &kSame},
    {"xyz-d65", unchanged, &kSame},
    {"xyz-d50", unchanged, &kD50ToXyz},
});

Color from_space(const ColorSpace& space, const Components& of) {
  const auto light = [&](std::size_t index) { return space.light_of(of.share(index, 1)); };
  return color_of_light(kXyzToSrgb * (*space.to_xyz * Triple{light(0), light(1), light(2)}));
}

/// CIE Lab, whose lightness is the first of the components.
Color from_cie(const Components& of, Vec2 tint) {
  const auto light = [](double root) {
    constexpr double kKnee = 6.0 / 29;
    return root > kKnee ? root * root * root : 3 * kKnee * kKnee * (root - 4.0 / 29);
  };
  const double y = (100 * std::clamp(of.share(0, 100), 0.0, 1.0) + 16) / 116;
  const Triple d50 = {0.9642957 * light(y + tint.x / 500), light(y),
                      0.8251046 * light(y - tint.y / 200)};
  return color_of_light(kXyzToSrgb * (kD50ToXyz * d50));
}

Color from_lab(const Components& of) {
  constexpr double kFull = 125;
  return from_cie(of, Vec2{of.share(1, kFull), of.share(2, kFull)} * kFull);
}

Color from_lch(const Components& of) {
  constexpr double kFull = 150;
  return from_cie(of, portable::direction(portable::radians(of.hue(2))) *
                          (std::max(of.share(1, kFull), 0.0) * kFull));
}

constexpr auto kFunctions = std::to_array<Named<Color (*)(const Components&)>>({
    {"rgb", from_rgb},
    {"rgba", from_rgb},
    {"hsl", from_hsl},
    {"hsla", from_hsl},
    {"hwb", from_hwb},
    {"lab", from_lab},
    {"lch", from_lch},
    {"oklab", from_oklab},
    {"oklch", from_oklch},
    {"color", nullptr},  // Its first word names its space.
});

Color read_function(std::string_view word, const Place& place) {
  const std::size_t open = word.find('(');
  const auto convert = row_named(word.substr(0, open), kFunctions, "colour function", place).value;
  if (!word.ends_with(')')) refuse(place, "{} lacks its closing bracket", in_quotes(word));
  std::string_view inside = trimmed(word.substr(open + 1, word.size() - open - 2));
  std::optional<ColorSpace> space;
  if (convert == nullptr) {
    const std::size_t end = std::min(inside.find(' '), inside.size());
    space = row_named(inside.substr(0, end), kSpaces, "colour space", place);
    inside.remove_prefix(end);
  }
  const Components components(inside, word, place);
  Color color = space ? from_space(*space, components) : convert(components);
  color.a = components.alpha();
  return color;
}

/// The text without its comments, and without the selector and braces of a rule.
std::string declarations_in(std::string_view text) {
  std::string kept;
  for (std::size_t at = text.find("/*"); at != std::string_view::npos; at = text.find("/*")) {
    kept.append(text.substr(0, at)) += ' ';
    text.remove_prefix(std::min(text.find("*/", at + 2), text.size() - 2) + 2);
  }
  kept += text;
  const std::size_t open = kept.find('{');
  return open == std::string::npos || kept.find(':', open) == std::string::npos
             ? kept
             : replaced(kept.substr(open + 1), "}", ";");
}

/// How surely a declaration is the one that is meant; of equals, the later wins.
int rank_of(std::string_view property, std::string_view value, CssRole role) {
  // Generators add these for old browsers.
  if (value.starts_with('-') || value == "none") return 0;
  // A picture covers a colour, and the shorthand sets both.
  const int as_background = role == CssRole::kBackground ? 5 : 2;
  if (property == "background" || property == "background-image") return as_background + 1;
  if (property == "background-color") return as_background;
  if (property == "color" || property == "fill") return 4;
  return static_cast<int>(property.ends_with("color") || property.starts_with("--"));
}

std::string without_variables(std::string value, const std::map<std::string, std::string>& defined,
                              const Place& place) {
  constexpr int kMostVariables = 200;  // Variables may name each other in a circle.
  for (int done = 0; done < kMostVariables; ++done) {
    const std::size_t start = value.find("var(");
    if (start == std::string::npos) return value;
    const std::size_t end = closing_bracket(value, start + 3);
    if (end == std::string::npos) refuse(place, "{} lacks its closing bracket", in_quotes(value));
    const std::string inside = value.substr(start + 4, end - start - 4);
    const std::size_t comma = inside.find(',');
    const std::string name(trimmed(inside.substr(0, comma)));
    const auto definition = defined.find(name);
    if (definition == defined.end() && comma == std::string::npos)
      refuse(place, "the variable {} has no fallback; write its colour instead", in_quotes(name));
    value.replace(start, end + 1 - start,
                  definition == defined.end() ? inside.substr(comma + 1) : definition->second);
  }
  refuse(place, "this is over the limit of {} variables", kMostVariables);
}

}  // namespace

bool is_color_function(std::string_view name) {
  return std::ranges::any_of(kFunctions, [&](const auto& row) { return row.name == name; });
}

std::string css_value(std::string_view text, const Place& place, CssRole role) {
  std::map<std::string, std::string> defined;
  std::string chosen;
  std::pair<int, bool> best{-1, false};
  for (const std::string& declaration : split(declarations_in(lower_case(text)), ";")) {
    const std::size_t colon = declaration.find(':');
    const std::string property(trimmed(declaration.substr(0, colon)));
    const std::size_t bang = declaration.find('!', colon + 1);
    const bool important =
        bang != std::string::npos && trimmed(declaration.substr(bang + 1)) == "important";
    const std::string value(
        trimmed(declaration.substr(0, important ? bang : std::string::npos).substr(colon + 1)));
    if (colon == std::string::npos && best.first >= 0 && defined.empty())
      refuse(place, "{} has a semicolon; put commas between colours", in_quotes(text));
    if (colon != std::string::npos) defined[property] = value;
    if (const std::pair rank{rank_of(property, value, role), important}; rank >= best) {
      best = rank;
      chosen = value;
    }
  }
  return std::string(trimmed(without_variables(chosen, defined, place)));
}

std::vector<std::string> css_parts(std::string_view text, std::string_view separators) {
  std::string marked(text);
  int depth = 0;
  for (char& c : marked) {
    depth += static_cast<int>(c == '(') - static_cast<int>(c == ')');
    if (c == '\n') c = ' ';
    if (depth <= 0 && separators.find(c) != std::string_view::npos) c = '\n';
  }
  return split(marked, "\n");
}

std::size_t closing_bracket(std::string_view text, std::size_t open) {
  for (int depth = 0; open < text.size(); ++open) {
    depth += static_cast<int>(text[open] == '(') - static_cast<int>(text[open] == ')');
    if (depth == 0) return open;
  }
  return std::string_view::npos;
}

std::vector<std::string> css_words(std::string_view text) { return css_parts(text, ", \t"); }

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
  const std::string word = css_value(text, place);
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

namespace {

using Words = std::span<const std::string>;

/// The styles that are written as a function of colours.
constexpr auto kPaintFunctions = std::to_array<Named<Paint::Style>>({
    {"linear", Paint::Style::kLinear},
    {"radial", Paint::Style::kRadial},
    {"palette", Paint::Style::kPalette},
});

/// Of two spellings, the first is written back.
constexpr auto kDirections = std::to_array<Named<double>>({
    {"top", 0},
    {"right", 90},
    {"bottom", 180},
    {"left", 270},
    {"top right", 45},
    {"bottom right", 135},
    {"bottom left", 225},
    {"top left", 315},
    {"right top", 45},
    {"right bottom", 135},
    {"left bottom", 225},
    {"left top", 315},
});

using Reach = Paint::Rings::Reach;

constexpr auto kReaches = std::to_array<Named<Reach>>({
    {"farthest-corner", Reach::kFarthestCorner},
    {"farthest-side", Reach::kFarthestSide},
    {"closest-corner", Reach::kClosestCorner},
    {"closest-side", Reach::kClosestSide},
});

constexpr double kFarthestStop = 100;  ///< Lengths of the gradient.

bool accept(Words& words, std::string_view word) {
  if (words.empty() || words.front() != word) return false;
  words = words.subspan(1);
  return true;
}

std::optional<double> to_position(const std::string& word) {
  const std::optional<double> share = word == "0" ? 0 : to_share(word);
  return share ? std::optional(std::clamp(*share, -kFarthestStop, kFarthestStop)) : std::nullopt;
}

void take_direction(Words& words, Paint& paint, const Place& place) {
  if (const std::optional<double> angle = words.empty() ? std::nullopt : to_angle(words.front())) {
    if (std::abs(*angle) > 360) refuse(place, "the angle is {}; the limit is -360 to 360", *angle);
    paint.degrees = *angle;
    words = words.subspan(1);
  } else if (accept(words, "to") && !words.empty()) {
    const std::string both = joined(words.first(std::min<std::size_t>(2, words.size())), " ");
    paint.to_corner = words.size() > 1 && std::ranges::count(names_of(kDirections), both) > 0;
    paint.degrees =
        row_named(paint.to_corner ? both : words.front(), kDirections, "side", place).value;
    words = words.subspan(paint.to_corner ? 2 : 1);
  }
}

Vec2 take_centre(Words& words) {
  Vec2 centre{0.5, 0.5};
  for (double* side : {&centre.x, &centre.y}) {
    if (const auto share = words.empty() ? std::nullopt : to_position(words.front())) {
      *side = *share;
      words = words.subspan(1);
    } else if (accept(words, "left")) {
      centre.x = 0;
    } else if (accept(words, "right")) {
      centre.x = 1;
    } else if (accept(words, "top")) {
      centre.y = 0;
    } else if (accept(words, "bottom")) {
      centre.y = 1;
    } else {
      accept(words, "center");
    }
  }
  return centre;
}

void take_rings(Words& words, Paint& paint) {
  const std::size_t before = words.size();
  Paint::Rings rings;
  // The shape and the size come in either order.
  for (int round = 0; round < 2; ++round) {
    rings.circle = accept(words, "circle") || rings.circle;
    accept(words, "ellipse");
    for (const auto& [name, reach] : kReaches) {
      if (accept(words, name)) rings.reach = reach;
    }
    const auto width = words.size() < 2 ? std::nullopt : to_position(words[0]);
    if (const auto height = width ? to_position(words[1]) : std::nullopt) {
      rings.radii = {std::abs(*width), std::abs(*height)};
      words = words.subspan(2);
    }
  }
  rings.circle = rings.circle && !rings.radii;
  if (accept(words, "at")) rings.centre = take_centre(words);
  if (words.size() < before) paint.rings = rings;
}

/// As CSS does: none lies before an earlier one, and those with no place spread evenly.
std::vector<double> filled_in(std::vector<std::optional<double>> given) {
  given.back() = given.back().value_or(1);
  std::vector<double> stops = {given.front().value_or(0)};
  for (std::size_t next = 1; next < given.size(); ++next) {
    const std::optional<double> position = given[next];
    if (!position) continue;
    const double from = stops.back();
    const double to = std::max(from, *position);
    const auto steps = static_cast<double>(next + 1 - stops.size());
    for (int step = 1; stops.size() < next; ++step) stops.push_back(mix(from, to, step / steps));
    stops.push_back(to);
  }
  return stops;
}

/// Replaces the stop at `hint` by stops along CSS's curve, which is half way between the colours
/// on either side at that position.
void bend_at(std::size_t hint, Paint& paint) {
  constexpr int kSteps = 28;  // Four for each halving of the second colour's share.
  const double start = paint.stops[hint - 1];
  const double span = paint.stops[hint + 1] - start;
  const double midpoint = span > 0 ? (paint.stops[hint] - start) / span : 0;
  std::vector<Color> colors(kSteps);
  std::vector<double> stops(kSteps);
  Vec2 curve{1, 1};  // The share of the way, and that of the colour.
  for (int step = kSteps - 1; step >= 0; --step) {
    // A midpoint at either end makes a hard edge.
    if (midpoint > 0 || step < kSteps - 1) curve.y *= portable::root(0.5, 4);
    curve.x *= portable::root(midpoint, 4);
    colors[step] = mix_premultiplied(paint.colors[hint - 1], paint.colors[hint + 1], curve.y);
    stops[step] = start + span * curve.x;
  }
  const auto at = static_cast<std::ptrdiff_t>(hint);
  paint.colors.insert(paint.colors.erase(paint.colors.begin() + at), colors.begin(), colors.end());
  paint.stops.insert(paint.stops.erase(paint.stops.begin() + at), stops.begin(), stops.end());
}

constexpr std::string_view kMidpoint = ",";

/// The words of a paint. A position that stands alone between commas has `kMidpoint` before it.
std::vector<std::string> words_of(std::string_view inside) {
  std::vector<std::string> words;
  for (const std::string& part : css_parts(inside, ",")) {
    if (to_position(part)) words.emplace_back(kMidpoint);
    for (std::string& word : css_words(part)) words.push_back(std::move(word));
  }
  return words;
}

void take_colors(Words words, Paint& paint, const Place& place) {
  constexpr std::size_t kMostMidpoints = 100;
  std::vector<std::optional<double>> positions;
  std::vector<std::size_t> midpoints;
  for (const std::string& word : words) {
    const std::optional<double> position = to_position(word);
    if (!position || positions.empty() || !paint.is_gradient()) {
      if (word.ends_with("px") || word == "in")
        refuse(place,
               "{} is not read in a gradient; give a direction or a centre, and colours at "
               "percentages",
               in_quotes(word));
      if (word == kMidpoint) midpoints.push_back(positions.size());
      paint.colors.push_back(word == kMidpoint ? Color{} : read_color(word, place));
      positions.emplace_back();
    } else if (positions.back()) {
      paint.colors.push_back(paint.colors.back());  // A second position makes a band.
      positions.push_back(position);
    } else {
      positions.back() = position;
    }
  }
  if (std::ranges::any_of(positions, [](const auto& position) { return position.has_value(); }))
    paint.stops = filled_in(positions);
  if (midpoints.size() > kMostMidpoints)
    refuse(place, "the gradient is over the limit of {} midpoints", kMostMidpoints);
  for (std::size_t next = positions.size(); !midpoints.empty(); midpoints.pop_back()) {
    if (midpoints.back() == 0 || midpoints.back() + 1 == next)
      refuse(place, "a percentage by itself is a midpoint, and needs a colour on either side");
    bend_at(next = midpoints.back(), paint);
  }
}

}  // namespace

Paint read_paint(std::string_view text, const Place& place) {
  std::string inside = css_value(text, place);
  if (inside == "image") return {.style = Paint::Style::kImage};
  if (inside == "syntax") return CodeColors({}).as_ink();

  Paint paint{.style = Paint::Style::kLinear, .colors = {}};
  const std::size_t open = inside.find('(');
  const std::string name = replaced(std::string(trimmed(inside.substr(0, open))), "-gradient", "");
  // In a bare list, the first bracket is a colour's.
  if (open != std::string::npos && name.find_first_of(", ") == std::string::npos &&
      !is_color_function(name)) {
    paint.style = row_named(name, kPaintFunctions, "paint", place).value;
    const std::size_t close = closing_bracket(inside, open);
    if (close == std::string::npos) refuse(place, "{} lacks its closing bracket", in_quotes(text));
    if (close + 1 < inside.size())
      refuse(place, "{} follows the gradient; keep one layer", in_quotes(inside.substr(close + 1)));
    inside = inside.substr(open + 1, inside.size() - open - 2);
  }
  const std::vector<std::string> all = words_of(inside);
  Words words = all;
  if (paint.style == Paint::Style::kLinear) take_direction(words, paint, place);
  if (paint.style == Paint::Style::kRadial) take_rings(words, paint);
  take_colors(words, paint, place);
  if (paint.colors.empty()) refuse(place, "no colour is given; use hex such as \"#1e90ff\"");
  if (paint.colors.size() == 1) return {.colors = paint.colors};
  return paint;
}

std::string to_text(const Paint& paint) {
  if (paint.style == Paint::Style::kImage) return "image";
  if (paint.is_syntax) return "syntax";
  if (paint.style == Paint::Style::kFlat) return to_hex(paint.colors.front());
  std::vector<std::string> parts;
  if (paint.rings) {
    const auto& [circle, centre, reach, radii] = *paint.rings;
    std::string shape = circle ? "circle" : "ellipse";
    if (radii) {
      shape += fmt::format(" {} {}", share_text(radii->x), share_text(radii->y));
    } else if (reach != Reach::kFarthestCorner) {
      shape += fmt::format(" {}", row_of(kReaches, reach).name);
    }
    parts.push_back(fmt::format("{} at {} {}", shape, share_text(centre.x), share_text(centre.y)));
  } else if (paint.to_corner) {
    parts.push_back(fmt::format("to {}", row_of(kDirections, paint.degrees).name));
  } else if (paint.degrees != Paint().degrees) {
    parts.push_back(fmt::format("{}deg", paint.degrees));
  }
  for (std::size_t i = 0; i < paint.colors.size(); ++i)
    parts.push_back(to_hex(paint.colors[i]) +
                    (paint.stops.empty() ? "" : " " + share_text(paint.stops[i])));
  return fmt::format("{}({})", row_of(kPaintFunctions, paint.style).name, joined(parts, ", "));
}

}  // namespace letterstrings
