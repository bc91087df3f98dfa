#pragma once

#include <functional>
#include <utility>
#include <vector>

#include "base/geometry.h"

namespace letterstrings {

/// How much room something takes.
struct Measure {
  Vec2 size;
  /// The part of its height, at the bottom, that is too light to count when it is centred, as
  /// hanging threads are.
  double trail = 0;

  /// How far below its top the eye finds its middle.
  [[nodiscard]] double middle() const { return (size.y - trail) / 2; }
};

/// A tree of rows and columns with measured leaves. A region goes in, and a frame comes out for
/// each part that asked for one.
class Stack {
 public:
  /// Takes no room, and no gap in a row or a column.
  Stack() = default;

  static Stack fixed(Vec2 size);
  /// It is measured in the room that the fixed parts leave, and must keep within that.
  static Stack flexible(std::function<Measure(Vec2 room)> measure);
  /// From left to right, with their middles level.
  static Stack row(std::vector<Stack> parts, double gap);
  /// From top to bottom. `align` is the share of its spare width that a part has on its left.
  static Stack column(std::vector<Stack> parts, double gap, double align);

  /// With this much space on each side.
  [[nodiscard]] Stack padded(Vec2 padding) &&;
  /// `place` will write its frame, padding included, to `frame`.
  [[nodiscard]] Stack into(Rect& frame) &&;

  /// Puts the whole in `region`, with its middle as near to `aim` as that allows.
  void place(const Rect& region, Vec2 aim) const;

 private:
  /// The measure of a part, and the frames within it from its top left corner.
  struct Solved : Measure {
    std::vector<std::pair<Rect*, Rect>> frames;

    void add(const Solved& part, Vec2 corner);
  };

  [[nodiscard]] Solved solve(Vec2 room) const;
  [[nodiscard]] std::vector<Solved> solve_parts(Vec2 room) const;
  [[nodiscard]] Solved solve_row(Vec2 room) const;
  [[nodiscard]] Solved solve_column(Vec2 room) const;
  static Stack of(std::vector<Stack> parts, double gap);

  std::function<Measure(Vec2)> measure_;  ///< Null unless it is a leaf.
  std::vector<Stack> parts_;
  bool is_row_ = false;
  bool is_flexible_ = false;  ///< It is a flexible leaf, or holds one.
  double gap_ = 0;
  double align_ = 0;
  Vec2 padding_;
  Rect* frame_ = nullptr;
};

}  // namespace letterstrings
