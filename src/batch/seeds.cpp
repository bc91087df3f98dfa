#include "batch/seeds.h"

#include <algorithm>

#include "base/limits.h"
#include "base/strings.h"
#include "base/typed.h"

namespace letterstrings {

std::vector<std::uint32_t> parse_seeds(std::string_view text) {
  const Place place{"--seeds"};
  std::vector<std::uint32_t> seeds;
  for (const std::string& part : split(text, ",")) {
    const auto [first, last] = read_range(part, UINT32_MAX, "a seed", place);
    if (std::ssize(seeds) + (last - first + 1) > limits::kClips) {
      refuse(place, "the batch is over the limit of {} clips", limits::kClips);
    }
    for (std::int64_t seed = first; seed <= last; ++seed)
      seeds.push_back(static_cast<std::uint32_t>(seed));
  }
  if (seeds.empty()) refuse(place, "no seed is given; write them as in 1-100,250");
  std::vector<std::uint32_t> sorted = seeds;
  std::sort(sorted.begin(), sorted.end());
  if (const auto twice = std::adjacent_find(sorted.begin(), sorted.end()); twice != sorted.end()) {
    refuse(place, "seed {} is listed twice", *twice);
  }
  return seeds;
}

}  // namespace letterstrings
