#pragma once

#include <span>
#include <vector>

#include "layout/kinds.h"

namespace letterstrings {

/// For each thread, whole words of the text, as the numbers of letters: at most as many as its
/// length, and no fewer than `threads.min_length`.
std::vector<std::vector<int>> words_for_threads(std::span<const int> lengths,
                                                const LayoutInput& input);

/// Whether the threads repeat the caption beside them. They then take its words in order, and those
/// alone decide which threads are longer.
bool reads_on(const LayoutInput& input);

}  // namespace letterstrings
