#pragma once

#include "base/random.h"
#include "layout/layout.h"

/// Where the threads of a `strings` scene hang from, how long they are, and how they start.
namespace letterstrings {

struct Thread {
  std::vector<Vec2> nodes;  ///< Curled; the anchor is first.
  Gust breeze;
};

/// The original's five, from left to right.
std::vector<Thread> original_threads(Random& shared);

/// Threads for any cells, from left to right. `phrase_lengths`, if any, are dealt round as lengths.
std::vector<Thread> threads_for(const std::vector<Cell>& cells, double density,
                                const std::vector<int>& phrase_lengths, const Settings& settings,
                                Diagnostics& diagnostics);

}  // namespace letterstrings
