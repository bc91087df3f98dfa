#pragma once

#include <vector>

#include "base/random.h"
#include "scene/scene.h"

/// Loose letters that tumble through the air, and the heap that they make.
namespace letterstrings {

struct World;

/// How a loose letter moves.
struct Grain {
  enum class Phase : std::uint8_t {
    kStill,    ///< At rest, or moved by an effect.
    kFalling,  ///< Onto the heap.
    kLeaving,  ///< Through the floor, and out of the picture.
    kSliding,  ///< Down the heap, to the place that is kept for it.
  };

  Phase phase = Phase::kStill;
  Vec2 velocity;
  double spin = 0;    ///< Radians a tick, and less than one.
  double chance = 0;  ///< From 0 to 1, so that no two behave quite alike.
  bool bounced = false;
  Vec2 rest;
  int ticks_left = 0;
};

/// A height field: collisions between discs would cost ten times as much, and never lie still.
struct Heap {
  double floor = 0;
  double left = 0;
  double column_width = 1;
  std::vector<double> heights;  ///< Empty if there is no floor.
};

struct Debris {
  std::vector<Grain> grains;  ///< For each mark.
  Heap heap;
};

/// Clears the figure's floor, if it has one.
void start_heap(const Scene& scene, World& world, const Figure& figure);

/// Lets a letter fall, with `push` added to its velocity. `tumble` is the most that it may spin.
void let_fall(const Scene& scene, World& world, int mark, Grain::Phase phase, Vec2 push,
              double tumble, Random& random);

void move_debris(const Scene& scene, World& world);

}  // namespace letterstrings
