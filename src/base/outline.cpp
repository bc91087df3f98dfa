#include "base/outline.h"

#include <algorithm>
#include <limits>

namespace letterstrings {
namespace {

constexpr std::size_t kMostEdges = 2000;
constexpr std::size_t kMostLevels = 4000;

/// One that is not level.
struct Edge {
  Vec2 top;
  Vec2 bottom;
  int winding = 0;

  [[nodiscard]] double x_at(double y) const {
    return y == bottom.y ? bottom.x : mix(top.x, bottom.x, (y - top.y) / (bottom.y - top.y));
  }
};

/// From the highest down.
std::vector<Edge> edges_of(const Polygons& polygons) {
  std::vector<Edge> edges;
  for (const std::vector<Vec2>& polygon : polygons) {
    for (std::size_t i = 0; i < polygon.size(); ++i) {
      const Vec2 from = polygon[i];
      const Vec2 to = polygon[(i + 1) % polygon.size()];
      if (from.y < to.y) edges.push_back({from, to, 1});
      if (from.y > to.y) edges.push_back({to, from, -1});
    }
  }
  std::ranges::stable_sort(edges, {}, [](const Edge& edge) { return edge.top.y; });
  return edges;
}

/// Every height at which an edge starts, ends or crosses another, in order.
std::vector<double> levels_of(const std::vector<Edge>& edges) {
  std::vector<double> levels;
  for (auto edge = edges.begin(); edge != edges.end(); ++edge) {
    levels.insert(levels.end(), {edge->top.y, edge->bottom.y});
    for (auto other = edge + 1; other != edges.end() && other->top.y < edge->bottom.y; ++other) {
      const double end = std::min(edge->bottom.y, other->bottom.y);
      const double above = edge->x_at(other->top.y) - other->top.x;
      const double below = edge->x_at(end) - other->x_at(end);
      if (above * below < 0) levels.push_back(mix(other->top.y, end, above / (above - below)));
    }
  }
  std::ranges::sort(levels);
  levels.erase(std::unique(levels.begin(), levels.end()), levels.end());
  return levels;
}

/// Gathers the filled spans of band after band into strips, each with a left and a right side.
class Strips {
 public:
  void add(const Edge& left, const Edge& right, double top, double bottom) {
    const Vec2 top_left{left.x_at(top), top};
    const Vec2 top_right{right.x_at(top), top};
    auto strip = std::ranges::find_if(open_, [&](const Strip& above) {
      return above.left.points.back() == top_left && above.right.points.back() == top_right;
    });
    if (strip == open_.end()) strip = open_.insert(strip, {{{top_left}}, {{top_right}}});
    strip->left.follow(left, bottom);
    strip->right.follow(right, bottom);
  }

  /// Closes those that have not come down this far.
  void close_above(double y) {
    const auto ended = std::ranges::stable_partition(
        open_, [&](const Strip& strip) { return strip.left.points.back().y >= y; });
    for (const Strip& strip : ended) {
      std::vector<Vec2>& polygon = closed.emplace_back(strip.left.points);
      polygon.insert(polygon.end(), strip.right.points.rbegin(), strip.right.points.rend());
    }
    open_.erase(ended.begin(), ended.end());
  }

  Polygons closed;

 private:
  struct Side {
    std::vector<Vec2> points;
    const Edge* last = nullptr;

    void follow(const Edge& edge, double y) {
      if (&edge == last) points.pop_back();
      points.push_back({edge.x_at(y), y});
      last = &edge;
    }
  };
  struct Strip {
    Side left;
    Side right;
  };

  std::vector<Strip> open_;
};

}  // namespace

std::optional<Polygons> without_overlaps(const Polygons& polygons) {
  const std::vector<Edge> edges = edges_of(polygons);
  if (edges.size() > kMostEdges) return std::nullopt;
  const std::vector<double> levels = levels_of(edges);
  if (levels.size() > kMostLevels) return std::nullopt;

  Strips strips;
  bool overlaps = false;
  std::vector<const Edge*> active;
  auto next = edges.begin();
  for (std::size_t i = 1; i < levels.size(); ++i) {
    const double top = levels[i - 1];
    const double bottom = levels[i];
    for (; next != edges.end() && next->top.y <= top; ++next) active.push_back(&*next);
    std::erase_if(active, [&](const Edge* edge) { return edge->bottom.y <= top; });
    const auto across = [&](const Edge* edge) { return edge->x_at(top) + edge->x_at(bottom); };
    std::ranges::stable_sort(active, {}, across);
    int winding = 0;
    const Edge* left = nullptr;
    for (const Edge* edge : active) {
      if (winding == 0) left = edge;
      winding += edge->winding;
      overlaps = overlaps || std::abs(winding) > 1;
      if (winding == 0) strips.add(*left, *edge, top, bottom);
    }
    strips.close_above(bottom);
  }
  strips.close_above(std::numeric_limits<double>::infinity());
  return overlaps ? std::optional(std::move(strips.closed)) : std::nullopt;
}

void Outline::curve_to(Vec2 first, Vec2 second, Vec2 point) {
  if (contours_.empty()) move_to({});
  contours_.back().insert(contours_.back().end(), {first, second, point});
}

void Outline::append(const Outline& other) {
  contours_.insert(contours_.end(), other.contours_.begin(), other.contours_.end());
  overlaps_ = overlaps_ || other.overlaps_;
}

void Outline::look_for_overlaps() {
  if (empty()) return;
  const Rect box = bounds();
  overlaps_ =
      overlaps_ ||
      without_overlaps(flattened(1e-3 * std::max({box.width(), box.height(), 1e-9}))).has_value();
}

Outline Outline::placed(Vec2 scale, Vec2 offset) const {
  Outline result = *this;
  for (auto& contour : result.contours_) {
    for (Vec2& point : contour) point = Vec2{point.x * scale.x, point.y * scale.y} + offset;
  }
  return result;
}

Polygons Outline::flattened(double tolerance) const {
  Polygons polygons;
  for (const auto& contour : contours_) {
    std::vector<Vec2>& polygon = polygons.emplace_back(1, contour.front());
    for (std::size_t i = 0; i + 3 < contour.size(); i += 3) {
      const Vec2 a = contour[i];
      const Vec2 b = contour[i + 1];
      const Vec2 c = contour[i + 2];
      const Vec2 d = contour[i + 3];
      // n equal steps stray by at most 3/4 of the largest second difference over n squared.
      const double bend = std::max(length(a - b * 2 + c), length(b - c * 2 + d));
      const double needed = std::ceil(std::sqrt(0.75 * bend / tolerance));
      const int steps = a == b && c == d ? 1 : static_cast<int>(std::clamp(needed, 1.0, 256.0));
      for (int step = 1; step <= steps; ++step) {
        const double t = static_cast<double>(step) / steps;
        const Vec2 middle = mix(b, c, t);
        polygon.push_back(mix(mix(mix(a, b, t), middle, t), mix(middle, mix(c, d, t), t), t));
      }
    }
  }
  return overlaps_ ? without_overlaps(polygons).value_or(polygons) : polygons;
}

Rect Outline::bounds() const {
  Rect box;
  for (const auto& contour : contours_) {
    for (const Vec2 point : contour) box.include(point);
  }
  return box;
}

double area_of(const Polygons& polygons) {
  double twice = 0;
  for (const std::vector<Vec2>& polygon : polygons) {
    for (std::size_t i = 0; i < polygon.size(); ++i) {
      const Vec2 next = polygon[(i + 1) % polygon.size()];
      twice += polygon[i].x * next.y - next.x * polygon[i].y;
    }
  }
  return std::abs(twice) / 2;
}

}  // namespace letterstrings
