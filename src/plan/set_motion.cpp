#include "plan/set_motion.h"

#include "settings/live_keys.h"
#include "settings/versions.h"

namespace letterstrings {
namespace {

constexpr auto kForces =
    std::to_array<Named<double Physics::*>>({{"physics.gravity", &Physics::gravity},
                                             {"physics.damping", &Physics::damping},
                                             {"physics.breeze", &Physics::breeze},
                                             {"physics.wind", &Physics::wind},
                                             {"physics.stir", &Physics::stir}});

Track<double>& track_of(Scene& scene, double Physics::*field) {
  const auto known = std::ranges::find(scene.forces, field, &ChangingForce::field);
  if (known != scene.forces.end()) return known->value;
  scene.forces.push_back({field, Track(scene.physics.*field)});
  return scene.forces.back().value;
}

}  // namespace

void follow_motion_keys(Scene& scene, std::span<const Settings> figures,
                        std::span<const KeyChange> changes, Diagnostics& diagnostics) {
  const Settings& settings = figures.front();
  CellMotion& cells = scene.cell_motion;
  for (const KeyChange& change : changes) {
    const Key& key = *change.key;
    const Place place{change.value.place.source, change.value.place.line, change.key_column};
    if (std::ranges::none_of(figures, [&](const Settings& each) { return key.applies_to(each); }))
      key.warn_of_no_effect(place, diagnostics);
  }
  const auto moves = [&](const Key& key) { return !is_color(key) && key.applies_to(settings); };
  follow_keys(changes, settings, moves, [&](const KeyChange& set, const Settings& now) {
    const Key& key = *set.key;
    const auto change = [&](Track<double>& track, double value) { track.change(set.span, value); };
    for (const auto& [name, field] : kForces) {
      if (name == key.name) change(track_of(scene, field), now.physics.*field);
    }
    if (key.name == "cells.push") change(cells.push, now.cells.push);
    if (key.name == "cells.wobble")
      change(cells.wobble, now.cells.wobble.value_or(behaviour_of(now).wobble));
  });
  for (ChangingForce& force : scene.forces) force.value.close_loop(scene.loop_ticks);
  cells.push.close_loop(scene.loop_ticks);
  cells.wobble.close_loop(scene.loop_ticks);
}

}  // namespace letterstrings
