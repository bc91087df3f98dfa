#pragma once

#include "base/random.h"
#include "layout/layout.h"

/// Fills a silhouette with cells, which have no letters yet.
namespace letterstrings {

/// `jitter` and `tilt` are whole spreads, in units and degrees.
Mark make_cell(const Site& site, double jitter, double tilt, Random& random);

/// The density that the user asked for, or else the lowest at which the shape reads.
double choose_density(const Silhouette& silhouette, const FigureSpec& spec);

/// Each cell's numbers depend on its row and column alone.
std::vector<Mark> silhouette_cells(const Silhouette& silhouette, const FigureSpec& spec,
                                   double density);

}  // namespace letterstrings
