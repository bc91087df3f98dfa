#pragma once

#include <span>
#include <vector>

#include "physics/rig.h"

namespace letterstrings {

/// Links, sorted into waves whose members share no node and so can be relaxed together.
class LinkWaves {
 public:
  LinkWaves() = default;
  LinkWaves(const std::vector<Link>& links, std::size_t node_count);

  /// Notes which ends may move. A free end takes half of a link's excess, or `fixed_end_share`
  /// opposite an end that is not free.
  void share_out(std::span<const NodeMode> modes, double fixed_end_share);
  /// Relaxes every link once.
  void relax(std::span<Vec2> positions) const;

  /// A list for each field, so that neighbours load together.
  struct Columns {
    std::vector<int> from;
    std::vector<int> to;
    std::vector<double> rest;
    std::vector<double> least_stretch;  ///< 0 for a slack link, which never pushes.
    std::vector<double> from_share;     ///< 0 for an end that stays.
    std::vector<double> to_share;
    std::vector<int> wave_ends;
  };

 private:
  Columns links_;
};

}  // namespace letterstrings
