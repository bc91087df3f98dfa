#pragma once

#include <vector>

#include "layout/kinds.h"

namespace letterstrings {

using Phrases = std::vector<std::vector<int>>;

/// Those of the threads, as the numbers of letters; none for cords.
Phrases spell_phrases(const LayoutInput& input);

/// What lies under the anchors.
struct Roots {
  std::vector<bool> covered;  ///< For each cell, whether an anchor sits on it.
  std::vector<int> cells;     ///< For each thread, the one that it hangs from, or -1.
};

/// Gives the cells of a `strings` part their letters, and then its threads their marks.
void deal_letters(Part& part, const LayoutInput& input, const Phrases& phrases, Roots roots);

}  // namespace letterstrings
