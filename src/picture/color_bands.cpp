#include "picture/color_bands.h"

#include <algorithm>
#include <map>

namespace letterstrings {
namespace {

/// 0, the middle of each gap that runs right down the figure, and 1, as shares of its width.
std::vector<double> piece_edges(const Scene& scene, const Figure& figure) {
  std::map<int, double> x_by_column;
  for (const int i : figure.cells.each())
    x_by_column[scene.marks[i].column] = scene.marks[i].home.x;
  std::vector<double> edges = {0};
  for (const auto& [column, x] : x_by_column) {
    const auto next = x_by_column.upper_bound(column);
    if (next == x_by_column.end() || next->first == column + 1) continue;
    const double share = ((x + next->second) / 2 - figure.subject.left) / figure.subject.width();
    // Much jitter can put columns out of order.
    if (share > edges.back() && share < 1) edges.push_back(share);
  }
  edges.push_back(1);
  return edges;
}

bool has_small_pieces(const std::vector<double>& edges) {
  constexpr double kWidest = 0.7;
  return std::ranges::adjacent_find(edges, [](double left, double right) {
           return right - left > kWidest;
         }) == edges.end();
}

}  // namespace

Paint color_bands(std::span<const Color> colors, const Scene& scene, const Figure& figure) {
  std::vector<double> edges = piece_edges(scene, figure);
  if (!has_small_pieces(edges)) {
    edges.clear();
    for (std::size_t i = 0; i <= colors.size(); ++i)
      edges.push_back(double(i) / double(colors.size()));
  }
  Paint paint{.style = Paint::Style::kLinear, .colors = {}, .degrees = 90};
  for (std::size_t i = 1; i < edges.size(); ++i) {
    const double middle = (edges[i - 1] + edges[i]) / 2;
    paint.colors.insert(paint.colors.end(), 2,
                        colors[static_cast<std::size_t>(middle * double(colors.size()))]);
    paint.stops.insert(paint.stops.end(), {edges[i - 1], edges[i]});
  }
  return paint;
}

}  // namespace letterstrings
