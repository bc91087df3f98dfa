#include "batch/selection.h"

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

Shard parse_shard(std::string_view text) {
  const Place place{"--shard"};
  const std::vector<std::string> parts = split(text, "/");
  if (parts.size() != 2) refuse(place, "a shard is written as in 2/8, not {}", in_quotes(text));
  const auto count = read_whole(parts[1], 1, limits::kClips, "the number of shards", place);
  return {static_cast<int>(read_whole(parts[0], 1, count, "the shard's number", place)),
          static_cast<int>(count)};
}

}  // namespace letterstrings
