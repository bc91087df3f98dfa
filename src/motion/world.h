#pragma once

#include <functional>
#include <optional>

#include "drag/player.h"
#include "physics/simulation.h"
#include "scene/pose.h"
#include "scene/scene.h"

namespace letterstrings {

struct World;

/// A change that is under way, with whatever it remembers. It is called once a tick, after the
/// solver, until it returns false. It changes modes and flags, and never a list's length.
using Effect = std::function<bool(const Scene&, World&)>;

/// What happened in one tick, besides motion.
struct Events {
  std::optional<Miss> miss;
  bool jumped = false;  ///< Things were put in new places, so no frame should show them on the way.
};

/// All that changes during a clip. A copy carries on independently; the scene, and the path that it
/// plays, must outlive them all.
struct World {
  /// As built, before the pointer's tick 0.
  explicit World(const Scene& scene) : solver(scene.rig, scene.physics), player(scene.path) {}

  int tick = 0;
  Simulation solver;
  DragPlayer player;
  PointerInput pointer;
  std::vector<Effect> effects;
  Cursor cursor;
};

/// Starts playing `path` from this very tick, and applies what it does at once.
Events play(World& world, const DragPath& path);

/// Makes this tick 0 of the scene's own path, with the nodes as they are.
Events open_round(const Scene& scene, World& world);

/// The one way in which time passes: a tick later, the pointer, the solver, the buttons, the
/// effects and the cursor, in turn.
Events step(const Scene& scene, World& world);

}  // namespace letterstrings
