#pragma once

#include <optional>
#include <vector>

#include "scene/scene.h"

/// A shape as knitting: rows that run to and fro, shared among its threads.
namespace letterstrings {

struct World;

/// A cell, and how far up the shape its turn comes: from 0 to 1.
struct Stitch {
  int cell = 0;
  double height = 0;
};

/// One thread's share of a shape, and the yarn that has come out of it.
struct Strand {
  int figure = 0;
  int thread = -1;  ///< -1 if the yarn starts from the shape's lower edge.
  Vec2 start;
  std::vector<Stitch> stitches;  ///< From the bottom up.
  std::size_t drawn = 0;         ///< How many stitches have been drawn out.
  int top = -1;                  ///< The node that it hangs by; -1 if none.
  std::vector<int> yarn;  ///< The cells on it that are still in the picture, the top one last.
  double length = 0;      ///< The length of all the yarn that has been drawn out.
};

/// A strand for each of the threads, and spare ones along the lower edge where no thread is near.
std::vector<Strand> strands_for(const Scene& scene, int figure, const std::vector<int>& threads);

enum class Sharing {
  kFromTheBottom,  ///< Each cell goes to the strand nearest in x.
  kFromItsStart,   ///< Only strands that start at or below the cell's row count.
};

/// Deals `cells`, which are in their figure's order, out to the strands.
void share_out(const Scene& scene, const std::vector<int>& cells, Sharing sharing,
               std::vector<Strand>& strands);

/// The em of a figure's letters as yarn, and the length that each takes up.
double yarn_em(const Figure& figure);
inline double yarn_spacing(const Figure& figure) { return 0.6 * yarn_em(figure); }

/// Lets the strand hang by its next stitch instead.
void draw_out(const Scene& scene, World& world, Strand& strand);
/// Lets the strand fall.
void let_go(const Scene& scene, World& world, Strand& strand);

/// Moves the letters with their yarn, tightens it, and drops what has left the picture.
void tend_yarn(const Scene& scene, World& world);

/// When a strand's stitch at `height` has its turn, in an effect that starts `from` one side. Both
/// run from 0 to 1.
double delayed(double height, const Scene& scene, const Strand& strand, std::optional<Side> from);

}  // namespace letterstrings
