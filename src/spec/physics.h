#pragma once

#include <array>

#include "base/typed.h"

namespace letterstrings {

/// What a held node does when it is let go.
enum class Release {
  kThrow,  ///< Flies at the pointer's speed.
  kDrop,   ///< Falls from rest.
  kSling,  ///< Flies by the whole distance dragged.
};

inline constexpr std::array<Named<Release>, 3> kReleases = {
    {{"throw", Release::kThrow}, {"drop", Release::kDrop}, {"sling", Release::kSling}}};

struct Physics {
  double gravity = 0.55;    ///< Units per tick squared, downwards.
  double damping = 0.985;   ///< Share of velocity kept per tick; lower settles sooner.
  int stiffness = 6;        ///< Passes over the links; more stretch less.
  int substeps = 1;         ///< Parts of a tick; stretch falls with their square.
  double breeze = 0.06;     ///< Sideways push at a thread's tip, in units per tick squared.
  double wind = 0;          ///< Steady push to the right, in units per tick squared.
  double stir = 1;          ///< Push right beside the pointer, in units per tick squared.
  double stir_radius = 80;  ///< Units at which that push has faded to nothing.
  double grab_radius = 24;  ///< Units within which a press takes a node.
  Release release = Release::kThrow;
};

}  // namespace letterstrings
