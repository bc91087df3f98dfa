#pragma once

#include <string_view>

#include "render/plan.h"

namespace letterstrings::bench {

/// A clip, simulated to the end, with nothing drawn yet.
struct Clip {
  Plan plan;
  std::vector<DrawList> lists;
};

/// tests/bench/clip.toml, with the keys of `overrides` laid over it.
Clip load_clip(std::string_view overrides = "");

}  // namespace letterstrings::bench
