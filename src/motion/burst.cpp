#include "base/portable_math.h"
#include "motion/effects.h"
#include "motion/marks.h"

namespace letterstrings {

void start(const Scene& scene, World& world, const TimedEffect& effect,
           const TimedEffect::Burst& burst) {
  const Figure& figure = scene.figures[effect.figure];
  const Vec2 centre = burst.centre.value_or(figure.subject.centre());
  const double radius = std::max(0.5 * length(figure.subject.size()), 1.0);
  // In the air's drag, the fastest letters go about as far as the figure is large.
  constexpr double kRadiiPerTick = 0.062;
  constexpr double kMostSpeed = 60;      // Units a tick.
  constexpr double kCentreShare = 0.55;  // Of the speed, for letters at the very centre.
  constexpr double kVeerSpread = 0.7;    // Radians.
  constexpr double kTumble = 0.35;       // Radians a tick.
  const double speed = std::min(kRadiiPerTick * radius, kMostSpeed);
  const auto outwards = [&](Vec2 point) {
    const Vec2 away = point - centre;
    return unit_or(away, {0, -1}) *
           (speed * mix(kCentreShare, 1, std::min(length(away) / radius, 1.0)));
  };
  const Vec2 lift{0, -0.5 * speed};
  world.tally(Happening::Kind::kBurst, centre.x);

  world.effects.clear();
  world.strands.clear();
  start_heap(scene, world, figure);
  drop_cords(scene, world, [&](Vec2 point) { return outwards(point) * 0.5 + lift; });
  for (const int mark : letters_in_view(scene, world)) {
    Random random = random_for(scene, mark, effect);
    const Vec2 veer = portable::direction(kVeerSpread * random.centred());
    const double share = random.next();
    const Vec2 push = turned(outwards(as_drawn(scene, world, mark).position), veer) *
                          mix(0.25, 1.25, share * share) +
                      lift;
    let_fall(scene, world, mark, Grain::Phase::kFalling, push, kTumble, random);
    // The ground opens from the centre outwards, in a few ticks.
    if (MarkState& state = world.marks[mark]; state.wash == 1 && figure.solid)
      state.wash +=
          static_cast<float>(1.3 * std::min(distance(state.position, centre) / radius, 1.0) - 0.3);
  }
}

}  // namespace letterstrings
