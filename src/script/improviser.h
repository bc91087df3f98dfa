#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "script/command.h"
#include "script/grab_targets.h"

namespace letterstrings {

enum class Trial { kJudge, kAcceptAnyway };

struct GestureRequest {
  std::uint32_t seed = 0;
  double seconds = 0;  ///< The clip's length.
  double opening = 0;  ///< Seconds before the pointer comes.
  double closing = 0;  ///< Seconds at the end for things to swing out.
  /// If nothing later will be seen, gestures after this many seconds are left out.
  std::optional<double> needed_until;
  /// Plays a gesture after all that it has accepted so far. It rejects one that leads the pointer
  /// out of bounds.
  std::function<bool(const std::vector<Command>&, Trial)> try_out;
};

/// Makes up the script that `auto` stands for.
std::vector<Command> improvise(const GrabTargets& targets, const GestureRequest& request);

}  // namespace letterstrings
