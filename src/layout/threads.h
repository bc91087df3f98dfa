#pragma once

#include "base/random.h"
#include "layout/layout.h"

/// Where the threads of a `strings` scene hang from, how long they are, and how they start.
namespace letterstrings {

struct Thread {
  std::vector<Vec2> nodes;  ///< Curled; the anchor is first.
  Gust breeze;
};

/// `size` scales the curl; the original's is 1.
Thread curled_thread(Vec2 anchor, int nodes, double size, Random& random);

/// Threads for any cells, from left to right. `phrase_lengths`, if any, are dealt round as lengths.
std::vector<Thread> threads_for(const std::vector<Mark>& cells, double density,
                                const std::vector<int>& phrase_lengths, const Settings& settings,
                                Diagnostics& diagnostics);

}  // namespace letterstrings
