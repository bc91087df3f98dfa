#include "batch/shard.h"

#include "base/limits.h"
#include "base/strings.h"
#include "base/typed.h"

namespace letterstrings {

Shard parse_shard(std::string_view text) {
  const Place place{"--shard"};
  const std::vector<std::string> parts = split(text, "/");
  if (parts.size() != 2) refuse(place, "a shard is written as in 2/8, not {}", in_quotes(text));
  const auto count = read_whole(parts[1], 1, limits::kClips, "the number of shards", place);
  return {static_cast<int>(read_whole(parts[0], 1, count, "the shard's number", place)),
          static_cast<int>(count)};
}

}  // namespace letterstrings
