#pragma once

#include "base/error.h"
#include "spec/spec.h"

/// How a shape and its threads share the space that they are to fill.
namespace letterstrings {

/// The proportions at which a word leaves its threads their part of the room.
double best_shape_aspect(double room_aspect);

/// The same for a shape that may be taller than it is wide.
double free_shape_aspect(double room_aspect);

struct Arrangement {
  double drop = 0;  ///< From the shape's lowest point to that of its threads.
  /// The side of a square as large as the room, in stage units. A letter of a given share of it is
  /// as large in any picture.
  double side = 0;
};

Arrangement arrange(const Rect& shape, const FigureSpec& spec);

}  // namespace letterstrings
