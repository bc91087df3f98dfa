#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

/// Which seeds a batch makes, and which share of its clips.
namespace letterstrings {

/// Reads "1-100,250", in the order given. Refuses a seed that is listed twice.
std::vector<std::uint32_t> parse_seeds(std::string_view text);

/// One of `count` parts of a batch, from 1.
struct Shard {
  int index = 1;
  int count = 1;

  /// Clips are dealt round, so that slow rows spread over the shards.
  [[nodiscard]] int owner_of(int clip) const { return clip % count + 1; }
};

/// Reads "2/8".
Shard parse_shard(std::string_view text);

}  // namespace letterstrings
