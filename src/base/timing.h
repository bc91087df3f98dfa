#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "base/geometry.h"
#include "base/portable_math.h"
#include "base/typed.h"

namespace letterstrings {

/// The simulation's pace, whatever the frame rate.
inline constexpr int kTicksPerSecond = 60;

inline int to_ticks(double seconds) { return round_to_int(seconds * kTicksPerSecond); }
constexpr double to_seconds(double ticks) { return ticks / kTicksPerSecond; }

/// Frames a second, as a fraction in lowest terms.
struct FrameRate {
  int numerator = 60;
  int denominator = 1;

  [[nodiscard]] constexpr double per_second() const {
    return static_cast<double>(numerator) / denominator;
  }
  [[nodiscard]] constexpr double seconds(std::int64_t frames) const {
    return static_cast<double>(frames * denominator) / numerator;
  }
  /// The nearest whole count. The nudge keeps a half that was typed in decimal from rounding down.
  [[nodiscard]] int frames(double seconds) const {
    return round_to_int(seconds * numerator / denominator + 1e-9);
  }
};

/// Frames by their numbers in the whole clip, `last` included.
struct FrameRange {
  int first = 0;
  int last = 0;

  [[nodiscard]] constexpr int count() const { return last - first + 1; }
};

/// From one tick to another.
struct Span {
  int start = 0;
  int end = 0;
};

enum class Ease { kLinear, kIn, kOut, kInOut, kBack, kSpring };

inline constexpr auto kEases = std::to_array<Named<Ease>>({{"linear", Ease::kLinear},
                                                           {"in", Ease::kIn},
                                                           {"out", Ease::kOut},
                                                           {"in-out", Ease::kInOut},
                                                           {"back", Ease::kBack},
                                                           {"spring", Ease::kSpring}});

/// For `t` from 0 to 1. `kBack` passes 1 by about a tenth, and `kSpring` by about a fifth.
inline double eased(Ease ease, double t) {
  const double left = 1 - t;
  switch (ease) {
    case Ease::kLinear: return t;
    case Ease::kIn: return t * t;
    case Ease::kOut: return t * (2 - t);
    case Ease::kBack: return 1 - left * left * (2.7 * left - 1.7);
    case Ease::kSpring:
      return 1 -
             left * left * left * left * portable::cos(3.5 * portable::kPi * t * mix(0.7, 1, t));
    case Ease::kInOut: break;
  }
  return smoothstep(t);
}

/// A share of the way from one size to another, cut short where it would overshoot towards nothing.
inline double safe_overshoot(double from, double to, double t) {
  constexpr double kLeastShare = 0.8;  // Of the size that it heads for.
  return t > 1 && to < from ? std::min(t, (from - kLeastShare * to) / (from - to)) : t;
}

/// Mixes two views of a camera. An ease that overshoots cannot shrink the view to nothing.
inline Rect mix(const Rect& a, const Rect& b, double t) {
  t = safe_overshoot(a.width(), b.width(), t);
  return {mix(a.left, b.left, t), mix(a.top, b.top, t), mix(a.right, b.right, t),
          mix(a.bottom, b.bottom, t)};
}

/// For this many ticks before a loop's seam, whatever has changed glides back to how it began.
inline constexpr int kReturnTicks = 42;

/// The tick at which that glide starts. A change that would start later is dropped.
inline int return_tick(int loop_ticks) { return std::max(1, loop_ticks - kReturnTicks); }

/// A value that changes with time. `mix` must take two of it.
template <typename T>
class Track {
 public:
  Track() : Track(T{}) {}
  explicit Track(T first) : changes_{{0, 0, first, first}} {}

  /// Glides from whatever it is when the span starts. It takes over from a change that is under
  /// way, and cancels those that have not begun.
  void change(Span span, T to, Ease ease = Ease::kInOut) {
    const auto [start, end] = span;
    while (changes_.size() > 1 && changes_.back().start > start) changes_.pop_back();
    changes_.push_back({start, end, at(start), std::move(to), ease});
  }

  /// Brings the value back to its first by the end of a loop. `loop_ticks` is 0 for no loop.
  void close_loop(int loop_ticks) {
    const int start = return_tick(loop_ticks);
    if (loop_ticks > 0 && (changes_.back().to != at(0) || changes_.back().end > loop_ticks))
      change({start, std::max(start, loop_ticks - 3)}, at(0));  // The last frame is there too.
  }

  [[nodiscard]] T at(double tick) const {
    const Change& change = *std::prev(std::partition_point(
        changes_.begin() + 1, changes_.end(), [&](const Change& c) { return c.start <= tick; }));
    if (tick >= change.end) return change.to;
    return mix(
        change.from, change.to,
        eased(change.ease, std::max(0.0, (tick - change.start) / (change.end - change.start))));
  }

  /// Every value that it heads for, the first included.
  [[nodiscard]] std::vector<T> stops() const {
    std::vector<T> values;
    for (const Change& change : changes_) values.push_back(change.to);
    return values;
  }

  /// A track with the same timing, in which each value is passed through `convert`.
  template <typename Convert>
  [[nodiscard]] auto converted(const Convert& convert) const {
    Track<decltype(convert(changes_.front().to))> track;
    track.changes_.clear();
    for (const Change& each : changes_)
      track.changes_.push_back(
          {each.start, each.end, convert(each.from), convert(each.to), each.ease});
    return track;
  }

 private:
  template <typename Other>
  friend class Track;

  struct Change {
    int start = 0;
    int end = 0;
    T from;
    T to;
    Ease ease = Ease::kInOut;
  };

  std::vector<Change> changes_;
};

}  // namespace letterstrings
