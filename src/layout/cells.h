#pragma once

#include "base/random.h"
#include "layout/layout.h"

/// Fills a silhouette with cells, which have no letters yet.
namespace letterstrings {

/// Draws from the stream that the original's threads go on with.
std::vector<Cell> original_blob_cells(const CellSettings& settings, Random& shared);

/// The density that the user asked for, or else the lowest at which the shape reads.
double choose_density(const Silhouette& silhouette, const Settings& settings);

/// Each cell's numbers depend on its row and column alone.
std::vector<Cell> silhouette_cells(const Silhouette& silhouette, const Settings& settings,
                                   double density);

}  // namespace letterstrings
