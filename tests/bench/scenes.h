#pragma once

#include <string_view>

#include "plan/plan.h"

namespace letterstrings::bench {

/// A clip, simulated to the end, with nothing drawn yet.
struct Clip {
  Plan plan;
  std::vector<DrawList> lists;
};

/// A scene file, with the keys of `overrides` laid over it.
Clip load_clip(const std::filesystem::path& file, std::string_view overrides = "");

}  // namespace letterstrings::bench
