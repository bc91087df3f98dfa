#include "base/paint_text.h"

#include <algorithm>
#include <array>
#include <span>

#include "base/css_color.h"
#include "base/names.h"
#include "base/portable_math.h"
#include "base/strings.h"

namespace letterstrings {
namespace {

using Words = std::span<const std::string>;

/// The styles that are written as a function of colours.
constexpr auto kFunctions = std::to_array<Named<Paint::Style>>({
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

/// The words of a paint. A position that stands alone between commas has `kMidpoint` before it.
constexpr std::string_view kMidpoint = ",";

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

  Paint paint{.style = Paint::Style::kLinear, .colors = {}};
  const std::size_t open = inside.find('(');
  const std::string name = replaced(std::string(trimmed(inside.substr(0, open))), "-gradient", "");
  // In a bare list, the first bracket is a colour's.
  if (open != std::string::npos && name.find_first_of(", ") == std::string::npos &&
      !is_color_function(name)) {
    paint.style = row_named(name, kFunctions, "paint", place).value;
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
  return fmt::format("{}({})", row_of(kFunctions, paint.style).name, joined(parts, ", "));
}

}  // namespace letterstrings
