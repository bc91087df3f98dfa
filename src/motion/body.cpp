#include "motion/body.h"

#include <algorithm>

#include "base/random.h"
#include "motion/world.h"

namespace letterstrings {
namespace {

/// Per tick: the share of the way to its target that is added to the speed, and the share of the
/// speed that is kept.
struct Spring {
  double stiffness;
  double damping;
};

constexpr Spring kPlaceSpring{0.05, 0.87};
constexpr Spring kSizeSpring{0.16, 0.74};

// These speeds give a swell of about 1.5 times as much.
constexpr double kPulseSpeed = 0.045;
constexpr double kHitSpeed = 0.07;
constexpr double kLandingSwellSpeed = 0.022;

// In units, at a give of 1.
constexpr double kMostDip = 9;
constexpr double kLandingSpeed = 2;

/// A spring that is all but still stops, so that frames at rest are the same.
void settle_towards(double target, Spring spring, double least, double& value, double& speed) {
  speed = (speed + (target - value) * spring.stiffness) * spring.damping;
  value += speed;
  if (target == 0 && std::abs(value) < least && std::abs(speed) < least / 4) value = speed = 0;
}

/// Where a held thread pulls the shape to: along the thread, and further the tauter that is.
Vec2 pulled_offset(const Scene& scene, const World& world) {
  const std::optional<NodeId> held = world.solver.held();
  if (!held || scene.give == 0) return {};
  const int anchor = scene.rig.threads[held->thread].first;
  if (world.solver.mode(anchor) == NodeMode::kDormant) return {};
  const Vec2 pull = world.solver.positions()[anchor + held->node] - scene.hanging[anchor];
  const double reach =
      std::max(distance(scene.hanging[anchor], scene.hanging[anchor + held->node]), 1.0);
  const double tautness = smoothstep((length(pull) / reach - 0.65) / 0.5);
  return unit_or(pull, {}) * (scene.give * kMostDip * mix(0.3, 1, tautness));
}

void report(const Scene& scene, World& world, Happening::Kind kind) {
  world.tally(kind, scene.figures[world.figure].subject.centre().x);
}

/// Threads fly outwards and up, their tips most; a rope or a cloth is tossed.
void kick_threads(const Scene& scene, World& world) {
  constexpr double kKick = 3.2;  // Units a tick.
  const Figure& figure = scene.figures[world.figure];
  for (const int thread : figure.threads.each()) {
    const auto [first, count] = scene.rig.threads[thread];
    const double across = 2 * (scene.hanging[first].x - figure.subject.centre().x) /
                          std::max(figure.subject.width(), 1.0);
    const double chance =
        Random(scene.seed, "pulse", scene.rig.weaves[thread] - figure.threads.first, world.tick)
            .centred();
    const Vec2 kick = Vec2{0.8 * across + chance, -0.6} * kKick;
    for (int node = first; node < first + count; ++node) {
      if (world.solver.mode(node) != NodeMode::kFree) continue;
      world.solver.place(
          node, world.solver.positions()[node],
          world.solver.velocity(node) + kick * std::min(2.0 * (node - first) / count, 1.0));
    }
  }
}

/// A reveal that hits draws the shape in, and lets it go at its end. One whose ease overshoots
/// swells it by as much. Returns the swell to head for.
double follow_reveal(const Scene& scene, World& world) {
  constexpr double kWindUp = -0.045;
  constexpr double kSwellPerOvershoot = 0.5;
  constexpr int kLeadTicks = 2;  // The swell is under way when the artwork is whole.
  const Timeline& timeline = scene.timeline;
  const auto reveal = std::ranges::partition_point(
      timeline.reveals, [&](Span span) { return std::max(span.end, 1) < world.tick; });
  if (reveal != timeline.reveals.end()) {
    constexpr int kNoticeTicks = 66;
    const int before = reveal == timeline.reveals.begin() ? 0 : std::prev(reveal)->end;
    if (world.tick == std::max(reveal->end - kNoticeTicks, before + 1))
      world.happenings.push_back({Happening::Kind::kRevealComing,
                                  scene.figures[world.figure].subject.centre().x,
                                  reveal->end - world.tick});
  }
  if (reveal == timeline.reveals.end() || world.tick < reveal->start ||
      world.figure >= std::ssize(timeline.revealed))
    return 0;
  if (world.tick == std::max(reveal->end, 1)) report(scene, world, Happening::Kind::kRevealed);
  const double revealed = timeline.revealed[world.figure].at(world.tick);
  if (revealed > 1) return kSwellPerOvershoot * (revealed - 1);
  if (scene.reveal != RevealStyle::kHit) return 0;
  const int hit = std::max(reveal->start, reveal->end - kLeadTicks);
  if (world.tick == hit) world.body.speed.swell += kHitSpeed;
  return world.tick < hit ? kWindUp * revealed : 0;
}

}  // namespace

void move_body(const Scene& scene, World& world) {
  auto& [now, speed] = world.body;
  if (scene.timeline.pulses_at(world.tick - 1)) {
    speed.swell = kPulseSpeed;
    kick_threads(scene, world);
    report(scene, world, Happening::Kind::kPulsed);
  }
  const Vec2 offset = pulled_offset(scene, world);
  constexpr double kLeastUnits = 0.1;
  constexpr double kLeastSwell = 0.0008;
  settle_towards(offset.x, kPlaceSpring, kLeastUnits, now.offset.x, speed.offset.x);
  settle_towards(offset.y, kPlaceSpring, kLeastUnits, now.offset.y, speed.offset.y);
  settle_towards(follow_reveal(scene, world), kSizeSpring, kLeastSwell, now.swell, speed.swell);
}

void land_body(const Scene& scene, World& world, Vec2 direction) {
  report(scene, world, Happening::Kind::kArrived);
  world.body.speed.offset += direction * (scene.give * kLandingSpeed);
  world.body.speed.swell += scene.give * kLandingSwellSpeed;
}

}  // namespace letterstrings
