#pragma once

#include <span>
#include <vector>

#include "layout/kinds.h"

namespace letterstrings {

/// The letters of threads of these lengths: a whole phrase at the end of each, or none if none
/// fits. A thread grows to hold its phrase, and a bare link above that.
std::vector<std::vector<int>> words_for_threads(std::span<const int> lengths,
                                                const LayoutInput& input);

}  // namespace letterstrings
