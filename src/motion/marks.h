#pragma once

#include "base/random.h"
#include "motion/world.h"
#include "scene/pose.h"
#include "scene/scene.h"

namespace letterstrings {

/// Puts each mark where its state says; an attached one on its node, or at home.
void place_marks(const Scene& scene, Pose& pose);

/// Where an attached cell is now. It has no state: it moves with the body, wobbles with the time,
/// and shies from the pointer.
Vec2 stirred(const Scene& scene, const Mark& cell, const World& world);

/// Moves every attached cell of the pose to its `stirred` place.
void stir_cells(const Scene& scene, Pose& pose);

// What effects do to marks.

/// A mark's state with its position and its turn filled in, even if it is attached.
MarkState as_drawn(const Scene& scene, const World& world, int mark);
/// In units a tick.
Vec2 velocity_of(const Scene& scene, const World& world, int mark);

/// Takes a letter off its cell or its node, where it is and at the speed that it has. It then stays
/// there until something moves it.
void loosen(const Scene& scene, World& world, int mark);
void hide(const Scene& scene, World& world, int mark);

/// Every letter that is in the picture, in any figure; beads stay on their cords.
std::vector<int> letters_in_view(const Scene& scene, const World& world);
/// Lets every cord go from its pins. `push` gives a node's gain in velocity from its position.
void drop_cords(
    const Scene& scene, World& world,
    const std::function<Vec2(Vec2)>& push = [](Vec2) { return Vec2{}; });

/// Makes a figure whole and alive, with its threads at rest.
void settle_in(const Scene& scene, World& world, const Figure& figure);

/// Fades, by one tick's worth, the artwork under each letter that has left its cell.
void fade_washes(World& world);

/// Call this once a tick, after everything has moved.
void measure_travel(World& world);

/// The depth at which one of a figure's letters flies. Over `chance` from 0 to 1, most are far off,
/// and a few come close.
double flying_depth(const Figure& figure, double chance);

/// Random numbers for one mark in one effect. The mark's twin in another figure gets the same.
Random random_for(const Scene& scene, int mark, const TimedEffect& effect);

/// Whether a point has left the picture on a side from which nothing falls back.
bool is_lost(const World& world, Vec2 point, double size, double gravity);
/// `is_lost` under the solver's present gravity.
bool is_lost(const World& world, Vec2 point, double size);

}  // namespace letterstrings
