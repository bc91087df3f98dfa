#pragma once

#include "layout/layout.h"

namespace letterstrings {

/// Where a thread hangs from.
struct Anchorage {
  Vec2 point;
  int cell = -1;  ///< The one that it was chosen on, if any.
};

struct AnchorRequest {
  Vec2 pitch;
  double spacing = 0;  ///< Units between threads, if their count is not given.
  int phrases = 0;
  double clearance = 0;  ///< The em of a first letter that must be clear of the shape; else 0.
};

/// From left to right. `cells` come row by row.
std::vector<Anchorage> choose_anchors(const std::vector<Mark>& cells, const AnchorRequest& request,
                                      const FigureSpec& spec, Diagnostics& diagnostics);

}  // namespace letterstrings
