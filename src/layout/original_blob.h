#pragma once

#include "layout/threads.h"

/// The original piece's cells and threads. They draw from one stream of numbers, in its order.
namespace letterstrings {

inline constexpr Vec2 kBlobPitch{7.4, 13.5};

/// Whether the shape is the blob, on its own grid.
bool has_original_cells(const FigureSpec& spec);
/// Whether it has its own five threads too.
bool has_original_threads(const FigureSpec& spec);

std::vector<Mark> original_cells(const CellSpec& spec, Random& shared);
/// From left to right.
std::vector<Thread> original_threads(Random& shared);

}  // namespace letterstrings
