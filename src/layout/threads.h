#pragma once

#include "base/error.h"
#include "base/random.h"
#include "layout/part.h"

namespace letterstrings {

// How large the threads of a `strings` scene are, how long, and how they start.

struct Thread {
  std::vector<Vec2> nodes;  ///< Curled; the anchor is first.
  Gust breeze;
  int cell = -1;  ///< The one that it hangs from, if any.
};

struct ThreadMeasures {
  double em = 0;
  double link = 0;
  std::optional<double> lowest;  ///< The y that they should reach, if they are to fill a room.
};

/// `phrase_lengths` may be empty.
ThreadMeasures measure_threads(const Part& part, const std::vector<int>& phrase_lengths,
                               const FigureSpec& spec);

/// `size` scales the curl; the original's is 1.
Thread curled_thread(Vec2 anchor, int nodes, double size, Random& random);

/// Threads for the part's cells, from left to right. `phrase_lengths`, if any, are dealt round as
/// lengths.
std::vector<Thread> threads_for(const Part& part, const ThreadMeasures& measures,
                                const std::vector<int>& phrase_lengths, const FigureSpec& spec,
                                Diagnostics& diagnostics);

}  // namespace letterstrings
