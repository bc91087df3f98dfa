#pragma once

#include <string_view>

namespace letterstrings {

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
