#include "picture/color_bands.h"

#include <algorithm>
#include <map>

namespace letterstrings {
namespace {

struct Axis {
  int Mark::*line;
  double Vec2::*place;
  double Rect::*start;
  double Rect::*end;
  double degrees;

  [[nodiscard]] double share_of(const Rect& box, double at) const {
    return (at - box.*start) / (box.*end - box.*start);
  }
};
constexpr Axis kAcross{&Mark::column, &Vec2::x, &Rect::left, &Rect::right, 90};
constexpr Axis kDown{&Mark::row, &Vec2::y, &Rect::top, &Rect::bottom, 180};

/// 0, the middle of each gap that runs right through the figure, and 1, as shares of its side. None
/// if one piece would be most of it.
std::vector<double> piece_edges(const Scene& scene, const Figure& figure, const Axis& axis) {
  std::map<int, double> places;  // By column, or by row.
  for (const int i : figure.cells.each())
    places[scene.marks[i].*axis.line] = scene.marks[i].home.*axis.place;
  std::vector<double> edges = {0};
  for (const auto& [line, place] : places) {
    const auto next = places.upper_bound(line);
    if (next == places.end() || next->first == line + 1) continue;
    const double share = axis.share_of(figure.subject, (place + next->second) / 2);
    // Much jitter can put them out of order.
    if (share > edges.back() && share < 1) edges.push_back(share);
  }
  edges.push_back(1);
  const auto too_far = [](double from, double to) { return to - from > 0.7; };
  return std::ranges::adjacent_find(edges, too_far) == edges.end() ? edges : std::vector<double>();
}

}  // namespace

Paint color_bands(std::span<const Color> colors, const Scene& scene, const Figure& figure,
                  const Rect& area) {
  const auto count = static_cast<double>(colors.size());
  Axis axis = kAcross;
  std::vector<double> edges = piece_edges(scene, figure, axis);
  if (edges.empty()) edges = piece_edges(scene, figure, axis = kDown);
  if (edges.empty()) {
    axis = kAcross;
    for (std::size_t i = 0; i <= colors.size(); ++i) edges.push_back(double(i) / count);
  }
  const auto stop = [&](double edge) {
    const double at = mix(figure.subject.*axis.start, figure.subject.*axis.end, edge);
    return axis.share_of(area, at);
  };
  Paint paint{.style = Paint::Style::kLinear, .colors = {}, .degrees = axis.degrees};
  for (std::size_t i = 1; i < edges.size(); ++i) {
    const double middle = (edges[i - 1] + edges[i]) / 2;
    paint.colors.insert(paint.colors.end(), 2, colors[static_cast<std::size_t>(middle * count)]);
    paint.stops.insert(paint.stops.end(), {stop(edges[i - 1]), stop(edges[i])});
  }
  return paint;
}

}  // namespace letterstrings
