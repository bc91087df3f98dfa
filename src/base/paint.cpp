#include "base/paint.h"

#include <algorithm>
#include <array>

#include "base/names.h"
#include "base/numbers.h"
#include "base/portable_math.h"
#include "base/strings.h"

namespace letterstrings {
namespace {

/// The styles that are written as a function of colours.
constexpr auto kFunctions = std::to_array<Named<Paint::Style>>({
    {"linear", Paint::Style::kLinear},
    {"radial", Paint::Style::kRadial},
    {"palette", Paint::Style::kPalette},
});

}  // namespace

bool Paint::opaque() const {
  return std::all_of(colors.begin(), colors.end(), [](Color c) { return c.a == 255; });
}

Color Paint::at(double t) const {
  const double stop = t * static_cast<double>(colors.size() - 1);
  const auto index = static_cast<std::size_t>(stop);
  return mix(colors[index], colors[std::min(index + 1, colors.size() - 1)],
             stop - static_cast<double>(index));
}

GradientMap::GradientMap(const Paint& paint, const Rect& area)
    : radial_(paint.style == Paint::Style::kRadial),
      origin_(area.centre()),
      axis_(portable::direction(portable::radians(paint.degrees - 90))),
      reach_(std::abs(area.width() * axis_.x) + std::abs(area.height() * axis_.y)) {
  if (radial_) {
    // A light above the middle, spent 70% of the way to the farthest corner.
    origin_.y = area.top + 0.2 * area.height();
    reach_ = 0.7 * distance(origin_, {area.left, area.bottom});
  }
  reach_ = std::max(reach_, 1e-9);
}

double GradientMap::at(Vec2 point) const {
  const Vec2 offset = point - origin_;
  const double t =
      radial_ ? length(offset) / reach_ : 0.5 + (offset.x * axis_.x + offset.y * axis_.y) / reach_;
  return std::clamp(t, 0.0, 1.0);
}

Paint read_paint(std::string_view text, const Place& place) {
  std::string inside = lower_case(trimmed(text));
  if (inside == "image") return {.style = Paint::Style::kImage};

  Paint paint{.style = Paint::Style::kLinear, .colors = {}};
  if (const std::size_t open = inside.find('('); open != std::string::npos) {
    const std::string name = replaced(inside.substr(0, open), "-gradient", "");
    paint.style = row_named(name, kFunctions, "paint", place).value;
    if (!inside.ends_with(')')) refuse(place, "{} lacks its closing bracket", in_quotes(text));
    inside = inside.substr(open + 1, inside.size() - open - 2);
  }
  for (const std::string& part : split(inside, ", ")) {
    if (part.ends_with("deg") && paint.colors.empty() && paint.style == Paint::Style::kLinear) {
      paint.degrees = read_number(part.substr(0, part.size() - 3), -360, 360, "the angle", place);
    } else {
      paint.colors.push_back(read_color(part, place));
    }
  }
  if (paint.colors.empty()) refuse(place, "no colour is given; use hex such as \"#1e90ff\"");
  if (paint.colors.size() == 1) paint.style = Paint::Style::kFlat;
  return paint;
}

std::string to_text(const Paint& paint) {
  if (paint.style == Paint::Style::kImage) return "image";
  if (paint.style == Paint::Style::kFlat) return to_hex(paint.colors.front());
  std::vector<std::string> parts;
  if (paint.degrees != Paint().degrees) parts.push_back(fmt::format("{}deg", paint.degrees));
  for (const Color color : paint.colors) parts.push_back(to_hex(color));
  return fmt::format("{}({})", row_of(kFunctions, paint.style).name, joined(parts, ", "));
}

}  // namespace letterstrings
