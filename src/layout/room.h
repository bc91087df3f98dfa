#pragma once

#include "spec/spec.h"

/// How a shape and its threads share the space that they are to fill.
namespace letterstrings {

/// The width over height at which a shape leaves its threads their part of the room.
double free_shape_aspect(double room_aspect);

/// `free_shape_aspect` for a word, which is never set taller than it is wide.
double best_shape_aspect(double room_aspect);

struct Arrangement {
  double drop = 0;  ///< From the shape's lowest point to that of its threads.
  /// The side of a square as large as the room, in stage units. A letter of a given share of it is
  /// as large in any picture.
  double side = 0;
};

Arrangement arrange(const Rect& shape, const FigureSpec& spec);

}  // namespace letterstrings
