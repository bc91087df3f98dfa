// Solves a stack in one pass. Room is handed down the tree, and measures come back up. A row or a
// column first measures its fixed parts, and shares what they and the gaps leave equally among the
// flexible ones. It then sets them one after another, and moves the frames that they returned into
// its own. Nothing is measured twice, and nothing stretches: a stack is as large as its contents,
// which is what keeps a group together in a picture that has room to spare.

#include "page/stack.h"

#include <algorithm>

namespace letterstrings {

Stack Stack::fixed(Vec2 size) {
  Stack leaf;
  leaf.measure_ = [size](Vec2 /*room*/) { return Measure{size}; };
  return leaf;
}

Stack Stack::flexible(std::function<Measure(Vec2)> measure) {
  Stack leaf;
  leaf.measure_ = std::move(measure);
  leaf.is_flexible_ = true;
  return leaf;
}

Stack Stack::of(std::vector<Stack> parts, double gap) {
  std::erase_if(parts, [](const Stack& part) { return !part.measure_ && part.parts_.empty(); });
  Stack stack;
  stack.is_flexible_ = std::ranges::any_of(parts, &Stack::is_flexible_);
  stack.parts_ = std::move(parts);
  stack.gap_ = gap;
  return stack;
}

Stack Stack::row(std::vector<Stack> parts, double gap) {
  Stack stack = of(std::move(parts), gap);
  stack.is_row_ = true;
  return stack;
}

Stack Stack::column(std::vector<Stack> parts, double gap, double align) {
  Stack stack = of(std::move(parts), gap);
  stack.align_ = align;
  return stack;
}

Stack Stack::padded(Vec2 padding) && {
  padding_ = padding;
  return std::move(*this);
}

Stack Stack::into(Rect& frame) && {
  frame_ = &frame;
  return std::move(*this);
}

void Stack::Solved::add(const Solved& part, Vec2 corner) {
  for (const auto& [target, frame] : part.frames) frames.emplace_back(target, frame.moved(corner));
}

std::vector<Stack::Solved> Stack::solve_parts(Vec2 room) const {
  constexpr double kLeastRoom = 1e-3;  // So that no leaf has to allow for having none.
  double Vec2::*const along = is_row_ ? &Vec2::x : &Vec2::y;
  std::vector<Solved> solved(parts_.size());
  double left = room.*along - gap_ * static_cast<double>(std::ssize(parts_) - 1);
  int flexible = 0;
  for (std::size_t i = 0; i < parts_.size(); ++i) {
    if (parts_[i].is_flexible_) {
      ++flexible;
      continue;
    }
    solved[i] = parts_[i].solve(room);
    left -= solved[i].size.*along;
  }
  room.*along = std::max(left / std::max(flexible, 1), kLeastRoom);
  for (std::size_t i = 0; i < parts_.size(); ++i) {
    if (parts_[i].is_flexible_) solved[i] = parts_[i].solve(room);
  }
  return solved;
}

Stack::Solved Stack::solve_row(Vec2 room) const {
  const std::vector<Solved> parts = solve_parts(room);
  double middle = 0;
  for (const Solved& part : parts) middle = std::max(middle, part.middle());
  Solved row;
  double x = 0;
  for (const Solved& part : parts) {
    const double y = std::max(0.0, std::min(middle - part.middle(), room.y - part.size.y));
    row.add(part, {x, y});
    row.size = {x + part.size.x, std::max(row.size.y, y + part.size.y)};
    x = row.size.x + gap_;
  }
  row.trail = row.size.y - 2 * middle;
  return row;
}

Stack::Solved Stack::solve_column(Vec2 room) const {
  constexpr double kColumnTrail = 0.4;  // At the foot of a column, even a trail adds to its length.
  const std::vector<Solved> parts = solve_parts(room);
  Solved column;
  for (const Solved& part : parts) column.size.x = std::max(column.size.x, part.size.x);
  double y = 0;
  for (const Solved& part : parts) {
    column.add(part, {align_ * (column.size.x - part.size.x), y});
    column.size.y = y + part.size.y;
    column.trail = kColumnTrail * part.trail;
    y = column.size.y + gap_;
  }
  return column;
}

Stack::Solved Stack::solve(Vec2 room) const {
  room -= padding_ * 2;
  const Solved inner = measure_  ? Solved{measure_(room), {}}
                       : is_row_ ? solve_row(room)
                                 : solve_column(room);
  Solved whole{{inner.size + padding_ * 2, inner.trail}, {}};
  whole.add(inner, padding_);
  if (frame_ != nullptr) whole.frames.emplace_back(frame_, Rect::at({}, whole.size));
  return whole;
}

void Stack::place(const Rect& region, Vec2 aim) const {
  const Solved whole = solve(region.size());
  const Rect corners{region.left, region.top, region.right - whole.size.x,
                     region.bottom - whole.size.y};
  const Vec2 corner = corners.clamp(aim - Vec2{whole.size.x / 2, whole.middle()});
  for (const auto& [target, frame] : whole.frames) *target = frame.moved(corner);
}

}  // namespace letterstrings
