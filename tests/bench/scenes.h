#pragma once

#include <string_view>

#include "plan/plan.h"

namespace letterstrings::bench {

/// A clip, simulated to the end, with nothing drawn yet.
struct Clip {
  Plan plan;
  std::vector<DrawList> lists;
};

/// A scene of this folder, such as "blob", with the keys of `overrides` laid over it.
Clip load_clip(std::string_view name, std::string_view overrides = "");

/// Keeps only the second in which most letters move within the picture.
void keep_busiest_second(Clip& clip);

}  // namespace letterstrings::bench
