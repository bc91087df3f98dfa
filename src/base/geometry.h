#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <ranges>
#include <vector>

namespace letterstrings {

/// A point or a direction: x to the right, y down.
struct Vec2 {
  double x = 0;
  double y = 0;

  friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec2 operator*(Vec2 a, double k) { return {a.x * k, a.y * k}; }
  constexpr Vec2& operator+=(Vec2 other) { return *this = *this + other; }
  constexpr Vec2& operator-=(Vec2 other) { return *this = *this - other; }
  friend constexpr bool operator==(Vec2, Vec2) = default;
};

using Polygons = std::vector<std::vector<Vec2>>;

inline double length(Vec2 v) { return std::sqrt(v.x * v.x + v.y * v.y); }
inline double distance(Vec2 a, Vec2 b) { return length(a - b); }

/// Exact at both ends, and the same on every standard library, which std::lerp is not.
constexpr double mix(double a, double b, double t) { return t == 1 ? b : a + (b - a) * t; }
constexpr Vec2 mix(Vec2 a, Vec2 b, double t) { return {mix(a.x, b.x, t), mix(a.y, b.y, t)}; }

constexpr double smoothstep(double t) {
  t = std::clamp(t, 0.0, 1.0);
  return t * t * (3 - 2 * t);
}

inline Vec2 unit_or(Vec2 v, Vec2 fallback) {
  const double size = length(v);
  return size > 1e-9 ? v * (1 / size) : fallback;
}

/// Turns `v` by the rotation that takes (1, 0) to the unit vector `right`.
constexpr Vec2 turned(Vec2 v, Vec2 right) {
  return {v.x * right.x - v.y * right.y, v.x * right.y + v.y * right.x};
}

inline int round_to_int(double value) { return static_cast<int>(std::floor(value + 0.5)); }

/// An axis-aligned box. The default holds nothing, and grows with `include`.
struct Rect {
  double left = std::numeric_limits<double>::max();
  double top = std::numeric_limits<double>::max();
  double right = std::numeric_limits<double>::lowest();
  double bottom = std::numeric_limits<double>::lowest();

  static constexpr Rect at(Vec2 corner, Vec2 size) {
    return {corner.x, corner.y, corner.x + size.x, corner.y + size.y};
  }
  friend constexpr bool operator==(const Rect&, const Rect&) = default;

  [[nodiscard]] constexpr bool empty() const { return right < left; }
  [[nodiscard]] constexpr Vec2 corner() const { return {left, top}; }
  [[nodiscard]] constexpr Vec2 size() const { return {width(), height()}; }
  [[nodiscard]] constexpr Rect moved(Vec2 by) const {
    return {left + by.x, top + by.y, right + by.x, bottom + by.y};
  }
  [[nodiscard]] constexpr double width() const { return right - left; }
  [[nodiscard]] constexpr double height() const { return bottom - top; }
  [[nodiscard]] constexpr Vec2 centre() const { return {(left + right) / 2, (top + bottom) / 2}; }
  [[nodiscard]] constexpr Rect grown(double x, double y) const {
    return {left - x, top - y, right + x, bottom + y};
  }
  [[nodiscard]] constexpr bool contains(Vec2 p) const {
    return p.x >= left && p.x <= right && p.y >= top && p.y <= bottom;
  }
  [[nodiscard]] constexpr Vec2 clamp(Vec2 p) const {
    return {std::max(left, std::min(p.x, right)), std::max(top, std::min(p.y, bottom))};
  }
  constexpr void include(Vec2 p) {
    *this = {std::min(left, p.x), std::min(top, p.y), std::max(right, p.x), std::max(bottom, p.y)};
  }
  /// Grows to hold `other`, which must not be empty.
  constexpr void enclose(const Rect& other) {
    include(Vec2{other.left, other.top});
    include(Vec2{other.right, other.bottom});
  }
};

struct Size {
  int width = 0;
  int height = 0;
  friend constexpr bool operator==(Size, Size) = default;
};

inline Rect picture_rect(Size size) { return {0, 0, double(size.width), double(size.height)}; }

/// Whole pixels; `right` and `bottom` are one past the last.
struct PixelBox {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

  [[nodiscard]] constexpr bool empty() const { return right <= left || bottom <= top; }
  [[nodiscard]] constexpr int width() const { return right - left; }
  [[nodiscard]] constexpr int height() const { return bottom - top; }
  [[nodiscard]] constexpr bool contains(int x, int y) const {
    return x >= left && x < right && y >= top && y < bottom;
  }
  friend constexpr bool operator==(const PixelBox&, const PixelBox&) = default;
  [[nodiscard]] constexpr PixelBox grown(int by) const {
    return {left - by, top - by, right + by, bottom + by};
  }
  [[nodiscard]] constexpr PixelBox clipped(const PixelBox& to) const {
    return {std::max(left, to.left), std::max(top, to.top), std::min(right, to.right),
            std::min(bottom, to.bottom)};
  }
};

/// With each edge at the nearest whole pixel.
inline PixelBox rounded(const Rect& area) {
  return {round_to_int(area.left), round_to_int(area.top), round_to_int(area.right),
          round_to_int(area.bottom)};
}

/// A run of indices.
struct Range {
  int first = 0;
  int count = 0;

  [[nodiscard]] constexpr int end() const { return first + count; }
  [[nodiscard]] constexpr bool contains(int index) const { return index >= first && index < end(); }
  [[nodiscard]] constexpr auto each() const { return std::views::iota(first, end()); }
};

/// The least box round both; the first may be empty.
constexpr PixelBox joined(const PixelBox& a, const PixelBox& b) {
  if (a.empty()) return b;
  return {std::min(a.left, b.left), std::min(a.top, b.top), std::max(a.right, b.right),
          std::max(a.bottom, b.bottom)};
}

}  // namespace letterstrings
