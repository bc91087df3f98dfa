#include "physics/link_order.h"

#include <algorithm>
#include <numeric>

namespace letterstrings {

std::vector<Link> side_by_side(const std::vector<Link>& links, std::size_t node_count) {
  // A link's wave is the one after the last that touched either of its nodes.
  std::vector<int> next_waves(node_count);
  std::vector<int> waves;
  waves.reserve(links.size());
  std::vector<int> starts(links.size() + 1);
  for (const Link& link : links) {
    const int wave = std::max(next_waves[link.from], next_waves[link.to]);
    next_waves[link.from] = next_waves[link.to] = wave + 1;
    waves.push_back(wave);
    ++starts[wave + 1];
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<Link> ordered(links.size());
  for (std::size_t i = 0; i < links.size(); ++i) ordered[starts[waves[i]]++] = links[i];
  return ordered;
}

}  // namespace letterstrings
