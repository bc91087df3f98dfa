#include "render/set_motion.h"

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

void follow_motion_keys(Scene& scene, Settings settings, Diagnostics& diagnostics) {
  CellMotion& cells = scene.cell_motion;
  for (const Command& command : scene.path.commands) {
    if (command.type != Command::Type::kSet) continue;
    const auto& [name, place] = command.arguments[0];
    if (const Key& key = live_key(name, place); !key.applies_to(settings))
      diagnostics.warn(place, "{} has no effect here: it applies only to {}", key.name,
                       key.scope.words);
  }
  for (const Step& step : scene.path.steps) {
    const Command& command = scene.path.command_of(step);
    if (command.type != Command::Type::kSet) continue;
    const Key& key = live_key(command.arguments[0].text, command.arguments[0].place);
    if (is_color(key) || !key.applies_to(settings)) continue;
    set_live(settings, key, command.arguments[1].text, command.arguments[1].place);
    const auto change = [&](Track<double>& track, double value) {
      track.change(step.start, step.done, value);
    };
    for (const auto& [name, field] : kForces) {
      if (name == key.name) change(track_of(scene, field), settings.physics.*field);
    }
    if (key.name == "cells.push") change(cells.push, settings.cells.push);
    if (key.name == "cells.wobble")
      change(cells.wobble, settings.cells.wobble.value_or(behaviour_of(settings).wobble));
  }
  for (ChangingForce& force : scene.forces) force.value.close_loop(scene.loop_ticks);
  cells.push.close_loop(scene.loop_ticks);
  cells.wobble.close_loop(scene.loop_ticks);
}

}  // namespace letterstrings
