#pragma once

#include <array>

#include "base/limits.h"
#include "picture/inks.h"
#include "settings/live_keys.h"

namespace letterstrings {

/// One set of colours that the clip has at some time.
struct Look {
  LookSettings settings;
  Inks inks;
  Color caption;
  std::vector<int> wash_pictures;  ///< For each figure; -1 if its artwork never shows.
};

/// How much of each look shows. They add up to 1.
struct LookShares {
  std::array<float, limits::kLooks> of{1};

  friend bool operator==(const LookShares&, const LookShares&) = default;
};

LookShares mix(const LookShares& from, const LookShares& to, double t);

/// What a path's "set" commands do to the colours.
struct Recoloring {
  std::vector<std::vector<Settings>> looks;  ///< For each look, the settings of each figure.
  Track<LookShares> shares;
};

Recoloring follow_color_keys(std::span<const Settings> figures, std::span<const KeyChange> changes,
                             const Scene& scene);

}  // namespace letterstrings
