#pragma once

#include <vector>

#include "physics/rig.h"

namespace letterstrings {

/// The links in an order that gives the very same positions, since any two that share a node keep
/// theirs. Neighbours in it are independent, so the processor works on several at once instead of
/// waiting for each square root.
std::vector<Link> side_by_side(const std::vector<Link>& links, std::size_t node_count);

}  // namespace letterstrings
