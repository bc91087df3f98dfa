#pragma once

#include <functional>
#include <optional>

#include "motion/body.h"
#include "motion/debris.h"
#include "motion/player.h"
#include "motion/yarn.h"
#include "physics/simulation.h"
#include "scene/happening.h"
#include "scene/pose.h"
#include "scene/scene.h"

namespace letterstrings {

/// A change that is under way, with whatever it remembers. It is called once a tick, after the
/// solver, until it returns false. It changes modes and flags, and never a list's length.
using RunningEffect = std::function<bool(const Scene&, World&)>;

/// A tear that runs across a cloth, outwards from above the hand.
struct Rip {
  int held = -1;          ///< The node whose pull began it.
  std::vector<int> rows;  ///< For each column, the last row above the tear.
  Range torn;             ///< The columns that it has passed.
  int ticks_left = 0;     ///< How long it runs on with no further strain.
};

/// All that changes during a clip. A copy carries on independently; the scene, and the timeline
/// that it plays, must outlive them all.
struct World {
  /// As built, before the pointer's tick 0.
  explicit World(const Scene& scene);

  int tick = 0;
  Simulation solver;
  PointerPlayer player;
  PointerInput pointer;
  Cursor cursor;
  BodyMotion body;
  std::vector<Happening> happenings;  ///< Those of the tick that is under way.

  // The fields below stay empty in a scene that never changes.
  int figure = 0;  ///< The figure that commands now act on.
  Rect visible;    ///< Letters outside this are out of sight.
  std::size_t next_effect = 0;
  std::optional<int> first_change;  ///< The tick of this round's first change.
  std::vector<MarkState> marks;
  std::vector<std::optional<Vec2>> last_places;  ///< Where each unattached mark was a tick ago.
  std::vector<RunningEffect> effects;
  std::vector<Strand> strands;
  Debris debris;
  Rip rip;
  bool has_loose_ends = false;  ///< Some nodes may have lost their hold.

  /// Notes that something is no longer as it was built.
  void note_change() { first_change = first_change.value_or(tick); }
  /// Reports one more of something that happens many times a tick.
  void tally(Happening::Kind kind, double x);
};

/// Hides all of a figure at once.
void put_away(World& world, const Figure& figure);

/// Leaves the first figure whole, and nothing else. The solver must have just been reset.
void clear_stage(const Scene& scene, World& world);

}  // namespace letterstrings
