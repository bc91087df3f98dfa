#pragma once

#include "base/random.h"
#include "layout/threads.h"
#include "shape/silhouette.h"

namespace letterstrings {

// Fills a silhouette with cells, which have no letters yet.

/// The density that the user asked for, or else the lowest at which the shape reads.
double choose_density(const Silhouette& silhouette, const FigureSpec& spec);

/// Each cell's random numbers depend on its row and column alone.
std::vector<Mark> silhouette_cells(const Silhouette& silhouette, const FigureSpec& spec,
                                   double density);

// The original piece's cells and threads. They draw from one stream of numbers, in its order.

inline constexpr Vec2 kBlobPitch{7.4, 13.5};

std::vector<Mark> original_cells(const CellSpec& spec, Random& shared);
/// From left to right.
std::vector<Thread> original_threads(Random& shared);

}  // namespace letterstrings
